"""The playground in the hands of a reader: mouse, finger, keys, themes and screens."""

import pytest

SETUP = """import svmlib
X, y = [[0, 0], [0, 2], [4, 1], [5, 3]], ["no", "no", "yes", "yes"]"""
EXPLORE = "svmlib.explore(X, y, kernel='linear', C=100)"


@pytest.fixture
def notebook(lab):
    return lab.open_cells([SETUP, EXPLORE], has_touch=True, device_scale_factor=2).run_all()


@pytest.fixture
def figure(notebook):
    return next(notebook.figures())


def test_mouse_finger_and_keys_edit_the_points(figure):
    page, opening, readout = figure.root.page, figure.handles(), figure.readout()
    x, y = opening[2]
    figure.drag([x + 5, y], [x - 75, y])
    assert figure.handles()[2] == pytest.approx([x - 80, y], abs=1)
    assert figure.readout() != readout

    figure.reset()
    fingers = page.context.new_cdp_session(page)
    with figure.answering():
        for kind, places in [("Start", [x]), ("Move", [x - 30]), ("Move", [x - 60]), ("End", [])]:
            points = [dict(zip("xy", figure.on_screen(at, y), strict=True)) for at in places]
            fingers.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )
    assert figure.handles()[2] == pytest.approx([x - 60, y], abs=1)

    figure.reset()
    page.keyboard.press("Tab")  # from Reset, the last control, into the picture
    with figure.answering():
        for key in ["n", "n", *["Shift+ArrowLeft"] * 3, "ArrowUp"]:
            page.keyboard.press(key)
    assert figure.handles()[2] == pytest.approx([x - 60, y - 4], abs=0.01)
    for key, count in [("Enter", 5), ("Enter", 6), ("Delete", 5)]:
        with figure.answering():
            page.keyboard.press(key)
        assert len(figure.handles()) == count


def test_a_deleted_class_is_a_sentence_and_the_next_move_recovers(figure):
    figure.choose("a click", "removes")
    gone = figure.handles()[:2]
    for place in gone:
        figure.click(*place)
    assert "needs points of both classes" in figure.readout()
    figure.choose("a click", "adds ✕")
    figure.click(*gone[0])
    assert "support vectors: 2" in figure.readout()

    # Quick clicks are all kept, however they bunch up on the way to the kernel.
    for step in range(1, 6):
        figure.root.page.mouse.click(*figure.on_screen(gone[0][0], gone[0][1] - 30 * step))
    figure.root.page.wait_for_function(
        "document.querySelector('.svmlib-scene').handles.length == 8"
    )


def test_the_canvas_is_sharp_and_follows_the_theme(notebook, figure):
    assert figure.canvas.evaluate("c => c.width / c.clientWidth") == pytest.approx(2, abs=0.01)
    corner = "c => c.getContext('2d').getImageData(1, 1, 1, 1).data[0]"
    for theme, red in [("JupyterLab Dark", 0x11), ("JupyterLab Light", 0xFF)]:
        notebook.use_theme(theme)
        assert figure.canvas.evaluate(corner) == red
