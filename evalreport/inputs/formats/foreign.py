"""Formats that are not read. Each is named, with a way to export it."""

import re
from pathlib import Path

from evalreport.errors import InputError

_OUT = '"predictions.csv"'
_TABLES = (  # the name, how a file starts, and the export
    ("Stata", rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00", f"export delimited using {_OUT}"),
    ("SPSS", rb"\$FL[23]", f"SAVE TRANSLATE /OUTFILE={_OUT} /TYPE=CSV /FIELDNAMES."),
    ("SAS", rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", f"proc export data=scored outfile={_OUT} dbms=csv; run;"),
    ("ORC", rb"ORC.{0,8}[\x00-\x08]", f"pandas.read_orc(path).to_csv({_OUT})"),
    ("pickle", rb"\x80[\x02-\x05]", f"pandas.read_pickle(path).to_csv({_OUT})"),
    ("R", rb"(RD[XA][23]\n)?X\n\x00", f"write.csv(predictions, {_OUT})"),
    ("HDF5", rb"\x89HDF", f"pandas.read_hdf(path).to_csv({_OUT})"),
    ("MATLAB", rb"MATLAB \d\.\d MAT-file", f"writetable(predictions, {_OUT})"),
    ("ARFF", rb"(?i:(%[^\n]*\n|\s)*@relation\s)", f"java weka.core.converters.CSVSaver -i FILE -o {_OUT}"),
    ("Avro", rb"Obj\x01", f"polars.read_avro(path).write_csv({_OUT})"),
    ("SQLite", rb"SQLite format 3\x00", 'sqlite3 -header -csv FILE "select * from predictions" > predictions.csv'),
)
_SUFFIXES = {".dta": "Stata", ".sav": "SPSS", ".zsav": "SPSS", ".sas7bdat": "SAS", ".orc": "ORC", ".pkl": "pickle"}
_ARCHIVES = (
    ("zip", rb"PK\x03\x04"),
    ("bzip2", rb"BZh\d1AY"),
    ("xz", rb"\xfd7zXZ"),
    ("Zstandard", rb"\x28\xb5\x2f\xfd"),
    ("7z", rb"7z\xbc\xaf"),
    ("RAR", rb"Rar!\x1a"),
    ("tar", rb".{257}ustar[\x00 ]"),
)


def refuse_foreign(file: str, start: bytes) -> None:
    is_text = not re.search(rb"[\x00-\x08]", start)
    for name, opening, export in _TABLES:
        if re.match(opening, start, re.S) or (not is_text and _SUFFIXES.get(Path(file).suffix.lower()) == name):
            raise InputError("input.foreign_format", file=file, name=name, command=export)
    for name, opening in _ARCHIVES:
        if re.match(opening, start, re.S):
            raise InputError("input.archive", file=file, name=name)
