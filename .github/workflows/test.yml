name: Test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  student:
    name: The student's path on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: >-
          python start.py test tests/practice tests/course/test_lessons.py
          tests/classroom/test_workfolder.py tests/released/test_seeded.py

  everything:
    runs-on: ubuntu-latest
    container:
      image: python:3.13-bookworm
      options: --privileged  # the grader's sandbox makes namespaces
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run

  versions:
    name: The ${{ matrix.end }} versions that the pins allow
    strategy:
      fail-fast: false
      matrix:
        end: [lowest, highest]
    runs-on: ubuntu-latest
    container:
      image: python:3.13-bookworm  # uv fetches the Python that is to be tested
      options: --privileged
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/tools
      - run: bash .ci/versions ${{ matrix.end }}
