"""A floor that another package lifts would never be tested."""

from importlib.metadata import requires, version

from packaging.requirements import Requirement
from packaging.version import Version


def test_every_package_that_softnb_needs_is_at_its_floor():
    needed = [
        r for r in map(Requirement, requires("softnb")) if not r.marker or r.marker.evaluate()
    ]
    floors = {r.name: Version(s.version) for r in needed for s in r.specifier if s.operator == ">="}
    assert {r.name: Version(version(r.name)) for r in needed} == floors
