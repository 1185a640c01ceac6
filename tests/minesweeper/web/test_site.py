"""The site's start, its copy for use offline, and its updates."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.minesweeper.web.browser import SITE, chromium_only, hosting, site_only
from tests.minesweeper.web.user import DATA, User
from tools.build_site import files, folder
from tools.build_site.archives import files_in

pytestmark = site_only

WALL = "#mines=unknown&board=-----/11211"
_NOTE_A_NEW_BUILD = "void (navigator.serviceWorker.oncontrollerchange = () => self.isNew = true)"
_BUILD_SHOWN = "document.querySelector('script').src.split('/').at(-2)"
# Whether each search for 7 pigeons in 6 holes ended at its budget, whatever call came before.
_BUDGETS = """
from deduce.core import sat
kept = set()
for budget in [{"conflicts": 5}, {"propagations": 50}] * 30:
    solver = sat.new_solver()
    for pigeon in range(7):
        solver.add_clause(range(6 * pigeon + 1, 6 * pigeon + 7))
    for hole in range(1, 7):
        solver.add_atmost(range(hole, 43, 6), 1)
    solver.set_phases([1, -2])
    for _ in range(2):
        sat.set_budget(solver, **budget)
        kept.add(solver.solve_limited([], expect_interrupt=True) is None)
sat.totalizer_clauses(range(1, 40), 9, 40)  # which would start a thread
str(kept)
"""
_IN_PYODIDE = """async ([python, code]) => {
  const { loadPyodide } = await import(`${python}pyodide.js`);
  const { default: createPyodideModule } = await import(`${python}pyodide.asm.js`);
  const pyodide = await loadPyodide({ indexURL: python, createPyodideModule });
  const { install, unpacked } = await import(`${python}../packages.js`);
  install(pyodide, await unpacked(await fetch(`${python}packages.bin`)));
  return pyodide.runPython(code);
}"""


@pytest.fixture(scope="module")
def runtime():
    [python] = SITE.glob("build-*/python")
    return files_in(python)


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        yield context


def publish(path, runtime):
    """The name of the build."""
    folder.write(path, files.site(runtime))
    [build] = path.glob("build-*")
    return build.name


def visited(context, address):
    user = User(context.new_page(), address)
    user.visit(WALL)
    user.reads("#legend", "3 safe")
    user.waits_for("navigator.serviceWorker.controller !== null")
    return user


def test_it_is_at_most_16_mb_compressed():
    assert sum(len(gzip.compress(data, 6)) for data in files_in(SITE).values()) <= 16_000_000


def test_the_pinned_pysat_keeps_its_budgets(context):
    [build] = SITE.glob("build-*")
    with hosting(build) as address:
        page = context.new_page()
        page.goto(f"{address}python/")
        assert page.evaluate(_IN_PYODIDE, [page.url, _BUDGETS]) == "{True}"


def test_the_board_is_edited_while_the_solver_starts(context, tmp_path, runtime):
    publish(tmp_path, runtime | {"pyodide.js": b"await new Promise(() => {});"})
    with hosting(tmp_path) as address, User(context.new_page(), address) as user:
        user.visit(WALL)
        user.reads("body", "The solver is starting")
        user.page.mouse.click(*user.place(0, 1), button="right")
        expect(user.page).to_have_url(re.compile("board=-F---/11211"))


def test_a_solver_that_cannot_start_says_why(context, tmp_path, runtime):
    for name in ("packages.bin", "pyodide.asm.wasm"):
        publish(tmp_path / name, {key: data for key, data in runtime.items() if key != name})
        with hosting(tmp_path) as address:
            user = User(context.new_page(), f"{address}{name}/")
            user.visit(WALL)
            user.reads("body", f"The solver cannot start ({name}")


def test_after_one_visit_it_works_with_no_host(context):
    with hosting(SITE) as address:
        visited(context, address).page.close()
    with User(context.new_page(), address) as user:
        user.visit("index.html?from=home")
        user.send("drop", files=[DATA / "screenshot.png"])
        user.reads("#legend", "4 safe")
        expect(user.page.get_by_text("The solver is starting")).to_be_hidden()
        user.click("Review", "link")
        user.click("Try two examples")
        user.reads("#summary", "2 games")


@chromium_only
def test_it_can_be_installed(context, address):
    page = visited(context, address).page
    tools = context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_a_new_build_leaves_an_open_tab_and_another_site_whole(context, tmp_path, runtime):
    old = publish(tmp_path / "a", runtime)
    publish(tmp_path / "a2", runtime)
    with hosting(tmp_path) as address:
        visited(context, f"{address}a2/").page.close()
        left_open = visited(context, f"{address}a/")
        new = publish(tmp_path / "a", runtime | {"new": b""})
        left_open.page.evaluate(_NOTE_A_NEW_BUILD)
        user = visited(context, f"{address}a/")
        left_open.waits_for("self.isNew")

    with user, left_open:
        user.page.reload()
        user.reads("#legend", "3 safe")
        assert [each.page.evaluate(_BUILD_SHOWN) for each in (left_open, user)] == [old, new]
        left_open.click("Review", "link")
        left_open.click("Try two examples")
        left_open.reads("#summary", "2 games")
    with User(user.page, user.address) as user:
        user.visit(WALL)
        user.waits_for("caches.keys().then((names) => names.length === 2)")
    with visited(context, f"{address}a2/") as other:
        assert other.page.evaluate(_BUILD_SHOWN) == old


def test_a_build_that_is_not_whole_never_takes_over(context, tmp_path, runtime):
    old = publish(tmp_path, runtime)
    with hosting(tmp_path) as address:
        user = visited(context, address)
        new = publish(tmp_path, runtime | {"new": b""})
        (tmp_path / new / "python" / "packages.bin").write_bytes(b"half uploaded")
        outcome = user.page.evaluate("""async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          if (installing) await new Promise((resolve) => { installing.onstatechange = resolve; });
          return installing?.state;
        }""")
        assert outcome == "redundant"
    user.page.reload()
    user.reads("#legend", "3 safe")
    assert user.page.evaluate(_BUILD_SHOWN) == old
