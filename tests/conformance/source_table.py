"""The rows of core/trace/tables/sources.txt, for tables.py: where each modelled function is defined."""

import itertools
import re
import subprocess
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import reference
from product import CORE
from samples import PYTHONS

# Every code page's module has the same few lines, so cp1252 stands for them all.
PYTHON_FUNCTIONS = """
import codecs, encodings, sysconfig
from encodings import base64_codec, hex_codec, idna, punycode, quopri_codec, rot_13, uu_codec
from encodings import utf_8_sig
from encodings.cp1252 import Codec
codes = {name: eval(name).__code__ for name in names}
stdlib = sysconfig.get_path("stdlib")
files = {name: eval(name).__globals__["__file__"].replace(stdlib, "Lib").rstrip("c") for name in names}
answer = {name: [files[name], code.co_firstlineno] for name, code in codes.items()}
"""

# The 2.7 build has no debug information, so its functions get a file, by the first pattern that fits, and no line.
PYTHON2_FILES = [
    (r"^PRINT_|EvalFrame|FlushLine|string_concatenate", "Python/ceval.c"),
    (r"^run_mod|PrintEx|ASTFromFile", "Python/pythonrun.c"),
    (r"^parsestr|^decode_(unicode|utf8)$", "Python/ast.c"),
    (r"AST_Compile", "Python/compile.c"),
    (r"^(decoding_fgets|check_|fp_|tok_)", "Parser/tokenizer.c"),
    (r"^PyByteArray_", "Objects/bytearrayobject.c"),
    (r"^textiowrapper_", "Modules/_io/textio.c"),
    (r"^PyMem_", "Objects/object.c"),
    (r"^builtin_", "Python/bltinmodule.c"),
    (r"^sys_|_PySys_", "Python/sysmodule.c"),
    (r"PyCodec|^args_tuple|^normalizestring|^codec_getitem", "Python/codecs.c"),
    (r"^codec_lookup|^utf_8_decode|^charmap_(en|de)code$", "Modules/_codecsmodule.c"),
    (r"(?i)multibytecodec|create_codec|^mbidecoder|feed_buffer|error_callback", "Modules/cjkcodecs/multibytecodec.c"),
    (r"^escape_..code$", "Modules/_codecsmodule.c"),
    (r"^encoder_encode_stateful", "Modules/cjkcodecs/multibytecodec.c"),
    (r"^iso2022_", "Modules/cjkcodecs/_codecs_iso2022.c"),
    (r"^big5hkscs_", "Modules/cjkcodecs/_codecs_hk.c"),
    (r"^getcodec", "Modules/cjkcodecs/cjkcodecs.h"),
    (r"^(gb|hz_)", "Modules/cjkcodecs/_codecs_cn.c"),
    (r"^(big5|cp950)_", "Modules/cjkcodecs/_codecs_tw.c"),
    (r"^(shift_jis|cp932|euc_jp|euc_jis)_", "Modules/cjkcodecs/_codecs_jp.c"),
    (r"^(euc_kr|cp949|johab)_", "Modules/cjkcodecs/_codecs_kr.c"),
    (r"DecodeError_", "Objects/exceptions.c"),
    (r"^PyFile_|^file_|UniversalNewline", "Objects/fileobject.c"),
    (r"^PyObject_|^internal_print", "Objects/object.c"),
    (r"PyString_|^string_|@stringobject", "Objects/stringobject.c"),
    (r"(?i)unicode|^do_|bloom|^charmap_|encode_exception", "Objects/unicodeobject.c"),
]


# So do the functions that only a Windows build has.
WINDOWS_FILES = [
    (r"_code_page_|code_mbcs$", "Objects/unicodeobject.c"),
    (r"WindowsConsoleIO", "Modules/_io/winconsoleio.c"),
]


def debug_dump(binary: Path, section: str) -> str:
    command = ["readelf", "-W", f"--debug-dump={section}", str(binary)]
    return subprocess.run(command, check=True, capture_output=True, text=True, errors="replace").stdout


def file_tables(binary: Path) -> dict[int, dict[int, str]]:
    """For each line table's offset, its files by number, as paths in CPython's repository."""
    tables = {}
    for table in re.split(r"\n +Offset: +", "\n" + debug_dump(binary, "rawline"))[1:]:
        folders, _, files = table.partition("Line Number Statements")[0].partition("The File Name Table")
        folder = dict(re.findall(r"^ +(\d+)\t.*?(\S+)$", folders, re.M))
        rows = re.findall(r"^ +(\d+)\t(?:\(\w+\)\t?)? ?(\d+)\t.*?(\S+)$", files, re.M)
        paths = {int(number): f"{folder.get(index, '')}/{name}" for number, index, name in rows}
        tables[int(table.split()[0], 0)] = {
            number: re.sub(r"^.*?/?((?:Objects|Python|Parser|Modules|Include)/)", r"\1", path)
            for number, path in paths.items()
        }
    return tables


def c_definitions(binary: Path, wanted: set[str]) -> dict[str, tuple[str, int]]:
    """Where the debug information says that each wanted function is defined."""
    tables, files, found = file_tables(binary), dict[int, str](), {}
    entries = r"\(DW_TAG_(?:compile_unit|subprogram)\)\n((?: +<\w+> +DW_AT_.*\n)+)"
    for entry in re.finditer(entries, debug_dump(binary, "info")):
        fields = dict(re.findall(r"DW_AT_(\w+) *:.*?(\S+)$", entry[1], re.M))
        if "stmt_list" in fields:
            files = tables[int(fields["stmt_list"], 0)]
        elif "name" in fields and "declaration" not in fields and "decl_line" in fields:
            place = files[int(fields["decl_file"], 0)], int(fields["decl_line"], 0)
            for name in wanted & {fields["name"], f"{fields['name']}@{Path(place[0]).stem}"}:
                # Static functions in two files may share a name. Unless it says otherwise, it is the string code's.
                if name not in found or re.search("unicodeobject|string", place[0]):
                    found[name] = place
    return found


def by_pattern(files: list[tuple[str, str]], names: set[str]) -> dict[str, tuple[str, str]]:
    fitting = ((name, file) for name in names for pattern, file in reversed(files) if re.search(pattern, name))
    return {name: (file, "") for name, file in fitting if "." not in name}


def definitions(version: str, wanted: set[str]) -> dict[str, tuple[str, int | str]]:
    found = reference.ask(version, f"names = {[name for name in wanted if '.' in name]!r}{PYTHON_FUNCTIONS}")
    found |= by_pattern(WINDOWS_FILES, wanted)
    if version == "2.7":
        return found | by_pattern(PYTHON2_FILES, wanted)
    for binary in reversed(reference.binaries(version)):
        found |= c_definitions(binary, wanted)
    return found


def rows() -> Iterator[str]:
    yield "Each function's file number and line, in each release from the oldest."
    named = re.findall(r'^    \w+ "([\w.@]+)"', (CORE / "trace/src/function.rs").read_text(), re.M)
    renamed = re.findall(r'\(\w+, "([\w@]+)"\)', (CORE / "model/src/target/functions.rs").read_text())
    wanted = {*named, *renamed}
    with ProcessPoolExecutor() as pool:
        releases = list(pool.map(definitions, PYTHONS, itertools.repeat(wanted)))
    files = sorted({file for release in releases for file, _ in release.values()})
    yield f"files {' '.join(files)}"
    for name in sorted(wanted):
        places = (release.get(name) for release in releases)
        yield " ".join([name, *(f"{files.index(place[0])}:{place[1]}" if place else "-" for place in places)])
