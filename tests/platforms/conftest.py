"""`.ci/colab` and `.ci/versions lowest` make the environments that these tests are about."""

import os

AT_HOME = {
    "test_colab.py": os.environ.get("SOFTNB_COLAB"),
    "test_floors.py": os.environ.get("SOFTNB_VERSIONS") == "lowest",
}
collect_ignore = [name for name, at_home in AT_HOME.items() if not at_home]
