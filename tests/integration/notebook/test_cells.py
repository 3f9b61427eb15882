"""A fix's cell does what it says in a real kernel."""

import shlex
import subprocess
import sys
import zipfile

from tests.integration.launchers.recipes import need_namespaces
from tests.integration.notebook.test_extension import kernel  # noqa: F401
from tests.output.test_places import snippets
from tests.output.test_shells import HOSTILE
from tests.support import need_program

EVALUATED = "{open('pwned', 'w')}"


def cell(service=None, **fix):
    ((lines, _),) = snippets("notebook", service, **fix)
    return "\n".join(lines)


def test_variables_and_commands_reach_the_kernel(kernel, tmp_path):  # noqa: F811
    notebook = kernel(XLA_FLAGS="--old", PATH="/usr/bin:/bin")
    commands = [
        """PREFIX="$(python -c 'import sys; print(sys.prefix)')\"""",
        'export XLA_FLAGS="$XLA_FLAGS --dir=$PREFIX"',
        """python -c 'import sys; open("prefix", "w").write(sys.prefix)'""",
        f"echo {shlex.quote(EVALUATED)} > echoed",
    ]
    notebook.run(cell(env={"VALUE": HOSTILE}, commands=commands))
    notebook.run("print(os.environ['XLA_FLAGS'], os.environ['VALUE'], sep='\\n')")
    assert notebook.printed.splitlines() == [f"--old --dir={sys.prefix}", HOSTILE]
    assert (tmp_path / "prefix").read_text() == sys.prefix
    assert (tmp_path / "echoed").read_text() == f"{EVALUATED}\n"
    assert not (tmp_path / "pwned").exists()


def test_a_package_is_installed_for_the_kernels_own_python(kernel, tmp_path):  # noqa: F811
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    (site,) = tmp_path.glob("env/lib/*/site-packages")
    (site / "ipykernel.pth").write_text("\n".join(p for p in sys.path if "site-packages" in p))
    with zipfile.ZipFile(tmp_path / "cure-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("cure.py", "")
        wheel.writestr("cure-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: cure\nVersion: 1")
        wheel.writestr("cure-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("cure-1.dist-info/RECORD", "")
    notebook = kernel(str(tmp_path / "env/bin/python"))
    code = cell(commands=['python -m pip install --no-index --find-links . "cure<2"'])
    assert code.startswith("%pip install")
    notebook.run(code)
    assert (site / "cure.py").exists(), notebook.printed


def test_a_hosted_notebook_finds_a_library_after_a_restart(tmp_path):
    need_namespaces("--mount")
    need_program("ldconfig")
    (tmp_path / "lib").mkdir()
    compile_library = [need_program("gcc"), "-shared", "-Wl,-soname,libcure.so.9", "-xc", "-"]
    subprocess.run([*compile_library, "-o", tmp_path / "lib/libcure.so.9"], input=b"", check=True)
    code = cell("Colab", prepend={"LD_LIBRARY_PATH": str(tmp_path / "lib")})
    (tmp_path / "cell.py").write_text(code)
    # The loader's files are replaced only within the namespace. Each Python stands for a kernel.
    script = """
        set -e
        mkdir etc cache; cp -r /etc/ld.so.* etc
        mount --bind etc /etc; mount --bind cache /var/cache
        load='import ctypes; ctypes.CDLL("libcure.so.9")'
        if "$0" -c "$load"; then exit 1; fi
        "$0" cell.py
        "$0" -c "$load"
    """
    subprocess.run(
        ["unshare", "--mount", "sh", "-c", script, sys.executable], cwd=tmp_path, check=True
    )
