diagnosis-same-error = This program raises the same error
diagnosis-similar-error = This program raises an error of the same kind
