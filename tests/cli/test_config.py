import pytest

from tests.support import CUBLAS, cli, first_report


def check_with_config(tmp_path, config):
    (tmp_path / "pyproject.toml").write_text(f"[tool.logdoctor]\n{config}\n")
    (tmp_path / "logs/known").mkdir(parents=True)
    (tmp_path / "logs/known/a.log").write_text(CUBLAS)
    return cli("check", "--format", "json", "known/a.log", cwd=tmp_path / "logs")


@pytest.mark.parametrize(
    ("config", "status", "findings"),
    [
        ("version = 1", 1, 1),
        ('fail-on = "never"', 0, 1),
        ('ignore = ["no-headroom"]', 0, 0),
        ('per-path-ignores = {"logs/known/*" = ["no-headroom"]}', 0, 0),
        ('per-path-ignores = {"logs/" = ["no-headroom"]}', 0, 0),
        ('per-path-ignores = {"**/known/a.log" = ["no-headroom"]}', 0, 0),
        ('per-path-ignores = {"other/*" = ["no-headroom"]}', 1, 1),
    ],
)
def test_configuration(tmp_path, config, status, findings):
    done = check_with_config(tmp_path, config)
    assert (done.returncode, len(first_report(done.stdout)["findings"])) == (status, findings)


@pytest.mark.parametrize(
    ("config", "key"),
    [
        ('fail_on = "never"', "tool.logdoctor.fail_on: unknown key; did you mean fail-on?"),
        ('fail-on = "sometimes"', "tool.logdoctor.fail-on"),
        ('ignore = "gpu-busy"', "tool.logdoctor.ignore"),
        ('per-path-ignores = {"a" = ["nope"]}', 'tool.logdoctor.per-path-ignores."a"'),
        ("version = 2", "tool.logdoctor.version"),
        ("ignore = [", "pyproject.toml"),
    ],
)
def test_an_error_in_the_configuration_names_the_key(tmp_path, config, key):
    done = check_with_config(tmp_path, config)
    assert (done.returncode, key in done.stderr.decode()) == (2, True)
