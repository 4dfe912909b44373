"""Loads an Ecore file and XMI files with pyecore, and prints all that it found as JSON."""
import json
import sys
from collections import Counter

from pyecore.ecore import EEnum, EReference
from pyecore.resources import ResourceSet


def plain(feature, value):
    if isinstance(feature, EReference):
        return tree(value) if feature.containment else f"{value.eClass.name} {value.id}"
    return value.name if isinstance(feature.eType, EEnum) else value


def tree(element):
    """Reads unset features too, so that a default would show."""
    found = {}
    for feature in element.eClass.eStructuralFeatures:
        value = element.eGet(feature)
        if feature.many:
            if len(value) > 0:
                found[feature.name] = [plain(feature, item) for item in value]
        elif value is not None and not (isinstance(feature.eType, EEnum) and value.name == "absent"):
            found[feature.name] = plain(feature, value)
    return found


resources = ResourceSet()
package = resources.get_resource(sys.argv[1]).contents[0]
resources.metamodel_registry[package.nsURI] = package
roots = [resources.get_resource(path).contents[0] for path in sys.argv[2:]]
containments = [
    [owner.name, feature.eType.name]
    for owner in package.eClassifiers
    for feature in getattr(owner, "eReferences", [])
    if feature.containment
]
models = [
    {"tree": tree(root), "counts": Counter(element.eClass.name for element in root.eAllContents())} for root in roots
]
json.dump({"containments": containments, "models": models}, sys.stdout)
