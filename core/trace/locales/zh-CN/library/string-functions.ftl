## Stripping

fn-strip-entry = 方法表指向的就是它。
    .code =
        最多接收一个参数 @method
        连同要处理哪一端一起往下传
fn-do_argstrip = 它在两种做法之间选择。
    .code =
        若给了字符：去掉这些字符
        否则：去掉空白
fn-do_strip = 它去掉空白。
    .code =
        若字符串是 ASCII：查表
        否则：用 Unicode 的判断 # Py_UNICODE_ISSPACE
        对要处理的每一端： @strip-rest
            越过空白向里移动 @blank
        返回中间的部分
fn-_PyUnicode_XStrip = 它去掉属于某个集合的字符。
    .code =
        用参数生成掩码
        对要处理的每一端： @strip-rest
            若字符对应的位是 0：停下 # BLOOM @probe
            若搜索不到它：停下 @false-positive
            向里移动一格，再来 @stripped
        返回中间的部分 @affix @part @unchanged @empty
fn-make_bloom_mask = 它用一个 64 位的字来概括一组字符。
    .code =
        掩码 = 0
        对每个字符：
            把第（码点 mod 64）位置 1 # BLOOM_WIDTH @mask-bit
        返回掩码 @mask
fn-PyUnicode_FindChar = 它在字符串里找一个字符，这里是在参数里找。
    .code =
        把范围限制在字符串之内
        搜索这些槽位
fn-findchar = 它按槽位宽度选择搜索函数。
    .code =
        若槽位放不下它：不存在 @find-char
        调用对应宽度的搜索函数
fn-find-char = 这是搜索函数，每种槽位宽度各编译一份。
    .code =
        若超过 15 个（宽槽位：40 个）： # MEMCHR_CUT_OFF
            交给 memchr 去找
        否则：逐个槽位比较
        返回下标，或 -1 @find-char
fn-bytes-strip = 它去掉空白，或属于某个集合的字节。
    .code =
        对要处理的每一端： @strip-rest
            越过符合条件的字节向里移动 @blank @byte-probe
        若一个也没有：返回原对象 @unchanged
        复制中间的部分 @part @affix

## Sharing

fn-builtin_id = 这就是 `id`。
    .code =
        返回对象的地址 @id
fn-sys_intern_impl = 这就是 `sys.intern`。
    .code =
        若已经驻留：返回它 @unchanged
        若相等的已经驻留：返回那个 @reuse
        否则：把它放进驻留表 @intern
fn-sys_getrefcount_impl = 这就是 `sys.getrefcount`。
    .code =
        返回头部的 ob_refcnt @refcount
