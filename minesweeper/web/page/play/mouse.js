// Playing by mouse, as in the classic game: a cell is pressed while a button is down, and opens
// when it is let go.

const [LEFT, RIGHT, MIDDLE] = [1, 2, 4]; // as in `buttons`
const WHEEL_STEP = 1.15;

/** `hands` has `act(action, index, time)`, `press(action, index)` and `tapAction()`. */
export function listenToMouse(box, view, hands) {
  let held = null; // the action that letting go will take

  const press = (event) => hands.press(held, held && view.indexAt(event));

  box.addEventListener("mousedown", (event) => {
    const index = view.indexAt(event);
    if (index === null && !held) return;
    if (event.button === 1) event.preventDefault(); // or it starts to scroll
    const { buttons, ctrlKey } = event;
    if (buttons & MIDDLE || (buttons & LEFT && buttons & RIGHT)) held = "chord";
    else if (event.button === 2 || (event.button === 0 && ctrlKey))
      hands.act("flag", index, event.timeStamp);
    else if (event.button === 0) held = hands.tapAction();
    press(event);
  });
  addEventListener("mousemove", (event) => {
    if (!held) return;
    if (!event.buttons) held = null; // it was let go where the page could not tell
    press(event);
  });
  addEventListener("mouseup", (event) => {
    if (!held) return;
    const [action, index] = [held, view.indexAt(event)];
    held = null; // so that the other button of a chord does nothing
    if (index !== null) hands.act(action, index, event.timeStamp);
    press(event);
  });
  box.addEventListener("contextmenu", (event) => event.preventDefault());
  // A touchpad's pinch comes as this too.
  const zoom = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    view.zoomTo(view.size * WHEEL_STEP ** -Math.sign(event.deltaY), event);
  };
  box.addEventListener("wheel", zoom, { passive: false });
}
