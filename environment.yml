# evalreport with Pango, from a clone: conda env create -f environment.yml
# Tested on Linux only.
name: evalreport
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pango
  - pip
  - pip:
      - .
