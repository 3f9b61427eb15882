"""A user's folder with a real virtual environment, and a package index on the loopback address."""

import http.server
import io
import json
import os
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

from uv import find_uv_bin

from tests.support import LOGDOCTOR, clean_env


class Index(http.server.ThreadingHTTPServer):
    """Serves wheels with their dates, as PEP 691 describes."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/simple"
        self.wheels, self.dates, self.requests = {}, {}, []
        self.is_down = False

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add(self, name, version, date, code="", requires=(), script=None, is_pure=True):
        info = f"{name}-{version}.dist-info"
        fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        files = {
            f"{name}/__init__.py": code,
            f"{name}/only_in_{version.replace('.', '_')}/__init__.py": "",
            f"{info}/METADATA": "\n".join(fields + [f"Requires-Dist: {r}" for r in requires]),
            f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: {str(is_pure).lower()}\nTag: py3-none-any\n",
            f"{info}/entry_points.txt": f"[console_scripts]\n{script or ''}\n",
        }
        files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for path, text in files.items():
                archive.writestr(path, text)
        file = f"{name}-{version}-py3-none-any.whl"
        self.wheels[file], self.dates[file] = data.getvalue(), f"{date}T00:00:00Z"


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        index, name = self.server, self.path.strip("/").rpartition("/")[2]
        index.requests.append(name)
        files = [
            {"filename": file, "url": f"/{file}", "hashes": {}, "upload-time": date}
            for file, date in index.dates.items()
            if file.startswith(f"{name}-")
        ]
        if index.is_down or not (files or name in index.wheels):
            self.send_error(503 if index.is_down else 404)
            return
        body = index.wheels.get(name) or json.dumps({"name": name, "files": files}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/vnd.pypi.simple.v1+json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def do_HEAD(self):
        self.send_response(200)  # with no Accept-Ranges, so uv downloads the whole wheel
        self.end_headers()

    def log_message(self, *_):
        pass


class Project:
    def __init__(self, root: Path, index: Index, name="my project"):
        self.folder = root / name
        self.folder.mkdir()
        self.venv = self.folder / ".venv"
        self.report = root / "report.json"
        self.env = {k: v for k, v in clean_env().items() if not k.startswith(("PIP_", "UV_"))} | {
            "PATH": f"{self.venv / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PIP_CONFIG_FILE": os.devnull,
            "UV_INDEX_URL": index.url,
            "UV_CACHE_DIR": str(root / "cache"),
            "UV_HTTP_RETRIES": "0",
            "UV_NO_CONFIG": "1",
            "NO_PROXY": "127.0.0.1",
        }
        self.run(find_uv_bin(), "venv", "--python", sys.executable, self.venv).check_returncode()

    def install(self, *requirements):
        done = self.run(find_uv_bin(), "pip", "install", "--python", self.venv, *requirements)
        assert done.returncode == 0, done.stderr

    def write(self, code, name="job.py"):
        (self.folder / name).write_text(code)

    def run(self, *command, **options):
        options = options or {"stdin": subprocess.DEVNULL}
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=400,
            **options,
        )

    def works(self):
        return self.run("python", "job.py").returncode == 0

    def logdoctor(self, verb, *options, command=("python", "job.py"), **more):
        return self.run(*LOGDOCTOR, verb, "--report", self.report, *options, "--", *command, **more)

    def undo(self, *options):
        return self.run(*LOGDOCTOR, "fix", "--undo", *options)

    def start_fix(self, *options):
        return subprocess.Popen(
            [*LOGDOCTOR, "fix", *options, "--", "python", "job.py"],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )

    def document(self):
        return json.loads(self.report.read_text())

    def contents(self):
        """Return every file and folder, apart from what Python compiles."""
        paths = (path for path in self.folder.rglob("*") if "__pycache__" not in path.parts)
        return {path: path.is_file() and path.read_bytes() for path in paths}


def add_library_and_dependency(index):
    """`oldlib` uses a name that `basis` 2.0 dropped. `helper` changed too, harmlessly."""
    code = "import basis, helper\ndef main(): print('finished')\nif basis.level > 1: raise RuntimeError('odd')"
    index.add("oldlib", "1.0", "2023-03-01", code, ["basis", "helper"], "oldlib = oldlib:main")
    index.add("basis", "1.0", "2023-01-01", "level = 1")
    index.add("basis", "2.0", "2024-06-01", "level = 2")
    index.add("helper", "1.0", "2023-01-01")
    index.add("helper", "2.0", "2024-06-01")
