"""Settings for the whole suite: the tests, the lectures and the examples in the manual."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(ROOT / "c4lib" / "course" / "timings.cfg")
    config.option.nbval_kernel_startup_timeout = 300
    os.environ.pop("MPLBACKEND", None)  # Kernels inherit it, and would show no plots.
    # A shell starts background jobs deaf to Ctrl+C, and some tests press it.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for need in {"browser", "latex"}.intersection(getattr(item, "fixturenames", ())):
            item.add_marker(need)


def pytest_collection_finish(session):
    if any(item.path.suffix == ".ipynb" for item in session.items):
        # Its first import may announce a new font cache, which must not land in a lecture's output.
        import matplotlib.font_manager  # noqa: F401


@pytest.fixture(scope="session")
def missing():
    """`missing("latex", reason)` skips the test, or fails it if C4LIB_REQUIRE names that need."""

    def give_up(need, reason):
        if need in os.environ.get("C4LIB_REQUIRE", "").split(","):
            pytest.fail(f"{reason}, and C4LIB_REQUIRE asks for {need}", pytrace=False)
        pytest.skip(reason)

    return give_up


@pytest.fixture(scope="session")
def latex(missing):
    """`latex("pdflatex")` is the path of that program. It also finds lualatex and poppler's."""
    return lambda program: shutil.which(program) or missing("latex", f"{program} is not installed")


@pytest.fixture(autouse=True)
def examples_save_elsewhere(request):
    """The manual's examples write files, which do not belong in the checkout."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
