"""In real headless Chromium."""

import pytest

from logdoctor.web.app import EXAMPLES
from tests.support import CUBLAS, cli, need_module, need_program

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
FIX = "export XLA_PYTHON_CLIENT_PREALLOCATE=false"


@pytest.fixture(scope="module")
def browser():
    need_module("playwright")
    from playwright.sync_api import sync_playwright

    program = need_program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, server):
    """Also checks that no page breaks its policy, throws, or loads anything from elsewhere."""
    trouble = []

    def open_page(address, **options):
        page = browser.new_context(
            permissions=["clipboard-read", "clipboard-write"], **options
        ).new_page()
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        page.on(
            "request",
            lambda request: (
                request.url.startswith((server, "file:", "data:")) or trouble.append(request.url)
            ),
        )
        page.goto(address)
        return page

    yield open_page
    assert trouble == []


def test_without_javascript(visit, server):
    page = visit(server, java_script_enabled=False)
    page.fill("#log", f"before\n{CUBLAS}after")
    page.select_option("[name=shell]", "fish")
    page.click("text=Diagnose")
    assert "cuBLAS could not start" in page.inner_text("h2")
    assert (
        page.inner_text(".first-fix pre:visible") == "set -gx XLA_PYTHON_CLIENT_PREALLOCATE false"
    )
    assert page.locator(".log span").all_inner_texts() == ["1", "2", "3"]
    assert page.locator("[data-copy]:visible").count() == 0


def test_by_keyboard_alone_down_to_the_clipboard(visit, server):
    page = visit(server)
    page.wait_for_selector("#log:focus")
    page.keyboard.insert_text(CUBLAS)
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    for key in (*["Tab"] * 5, "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector("button:text('Copied')")
    assert page.evaluate("navigator.clipboard.readText()") == FIX


def test_the_shell_can_be_changed_and_the_report_copied(visit, server):
    page = visit(f"{server}?example=cublas")
    page.select_option("#shown-shell", "python")
    assert 'os.environ["XLA_PYTHON_CLIENT_MEM_FRACTION"] = "0.66"' in page.inner_text(
        ".first-fix pre:visible"
    )
    page.click("text=Copy as Markdown")
    page.wait_for_selector("button:text('Copied')")
    assert "### cuBLAS could not start" in page.evaluate("navigator.clipboard.readText()")


def test_dropping_a_file(visit, server):
    page = visit(server)
    files = page.evaluate_handle(
        "log => { const d = new DataTransfer(); d.items.add(new File([log], 'a.log')); return d }",
        CUBLAS,
    )
    page.dispatch_event("#log", "drop", {"dataTransfer": files})
    assert FIX in page.inner_text(".first-fix")


def test_log_text_stays_text(visit, server):
    page = visit(server)
    payload = "</textarea></mark><script>alert(1)</script><img src=x onerror=alert(1)>"
    page.fill("#log", f"{payload}\nValueError: {payload}")
    page.click("text=Diagnose")
    assert payload in page.inner_text("mark")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_fits_a_phone(visit, server, example):
    page = visit(f"{server}?example={example}", viewport={"width": 360, "height": 700})
    assert page.locator(".card.error").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_memory_bar_is_to_scale(visit, server):
    page = visit(f"{server}?example=out-of-memory")
    job, request = (
        page.locator(f"rect.{part}").bounding_box()["width"] for part in ("job", "request")
    )
    assert request / job == pytest.approx(8 / 20.42, abs=0.01)


def test_light_and_dark(visit, server):
    pages = (visit(server, color_scheme=scheme) for scheme in ("light", "dark"))
    assert (
        len({page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages})
        == 2
    )


def test_the_html_format_is_one_working_file(visit, tmp_path):
    (tmp_path / "report.html").write_bytes(
        cli("check", "--format", "html", "-", stdin=CUBLAS).stdout
    )
    page = visit((tmp_path / "report.html").as_uri())
    page.select_option("#shown-shell", "docker")
    assert page.inner_text(".first-fix pre:visible") == "-e XLA_PYTHON_CLIENT_PREALLOCATE=false"
