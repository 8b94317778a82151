"""What the installed package promises about itself."""

import ast
import importlib.metadata
import subprocess
from pathlib import Path

import fewest

PACKAGE = Path(fewest.__file__).parent


def test_numpy_is_its_only_requirement():
    assert importlib.metadata.requires("fewest") == ["numpy>=1.24"]
    assert importlib.metadata.version("fewest") == fewest.__version__
    assert (PACKAGE / "py.typed").exists()


def test_the_stub_has_the_extensions_names():
    def names_in(body):
        return {node.name if hasattr(node, "name") else ast.unparse(node).split(":")[0] for node in body}

    def public(thing):
        return {name for name in vars(thing) if not name.startswith("_")}

    stub = ast.parse((PACKAGE / "_core.pyi").read_text()).body
    defined = {node.name: node for node in stub if isinstance(node, (ast.ClassDef, ast.FunctionDef))}
    assert {name for name in defined if not name.startswith("_")} == public(fewest._core)
    for name in public(fewest._core) - {"Layer"}:
        if isinstance(node := defined[name], ast.ClassDef):
            inherited = [member for base in node.bases for member in defined[base.id].body]
            assert names_in(node.body + inherited) - {"__init__", "..."} == public(getattr(fewest._core, name)), name


def test_a_build_names_every_package_that_it_lacks(root):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("Python", "hwy", "TIFF", "CLI11")]
    ended = subprocess.run(["cmake", root, "-DFEWEST_PYTHON=ON", *hidden], capture_output=True, text=True)
    assert ended.returncode != 0
    assert "apt-get install python3-dev libhwy-dev libtiff-dev libcli11-dev\n" in ended.stderr
