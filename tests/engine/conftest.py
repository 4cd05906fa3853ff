"""Runs a test once on each engine."""

from importlib import import_module

import pytest

from c4lib.engine import choose


@pytest.fixture(params=["compiled", "readable"])
def engine(request, no_numba):
    if request.param == "compiled":
        pytest.importorskip("numba")
    else:
        no_numba()


@pytest.fixture
def no_numba(monkeypatch):
    def from_now_on():
        monkeypatch.setattr(choose, "_compiled", lambda kernels: "numba is not available")
        monkeypatch.setattr(import_module("c4lib.engine.solve"), "_sprinters", {})

    return from_now_on
