# The course:  conda env create -f environment.yml
# The compiled libraries come from conda-forge, and pip adds the rest from pyproject.toml.
name: softnb
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.15
  - jupyterlab >=4.4,<5
  - matplotlib-base >=3.10,<4
  - numba >=0.61.2,<0.69
  - numpy >=2.1.3,<3
  - pandas >=2.2.3,<3.2
  - scikit-learn >=1.6.1,<1.10
  - scipy >=1.16,<2
  - pip >=25.1
  - pip:
      - -e .
