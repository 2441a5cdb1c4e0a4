diagnosis-same-error = 这个程序会抛出同样的错误
diagnosis-similar-error = 这个程序会抛出同一类错误
