// Playing by touch. The browser pans, and two fingers zoom. Only one finger that stays put plays.

const LONG_PRESS_MS = 350;
const SLOP = 10; // pixels that a tap may slide
const GLIDE_MS = 120; // a touch this soon after the board last moved is meant to stop it

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** `hands` is as for the mouse. */
export function listenToTouch(box, view, hands) {
  let [tap, pinch] = [null, null];
  let [hasPanned, scrolledAt] = [false, 0];

  function endTap() {
    clearTimeout(tap?.timer);
    tap = null;
    hands.press(null, null);
  }

  function startTap({ touches: [{ clientX, clientY }], timeStamp }) {
    const index = view.indexAt({ clientX, clientY });
    if (index === null || (hasPanned && timeStamp - scrolledAt < GLIDE_MS)) return;
    hasPanned = false;
    // It only ever flags, as a finger may rest before it pans.
    const timer = setTimeout(() => {
      endTap();
      hands.act("flag", index, performance.now());
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
    }, LONG_PRESS_MS);
    tap = { clientX, clientY, index, timer };
    hands.press(hands.tapAction(), index);
  }

  // A second finger counts wherever it lands.
  addEventListener("touchstart", (event) => {
    const { touches } = event;
    if (tap) endTap();
    if (![...touches].some(({ target }) => box.contains(target))) return;
    if (touches.length === 1) startTap(event);
    else pinch = { size: view.size, spread: apart(...touches) };
  });
  const move = (event) => {
    const [one, other] = event.touches;
    if (tap && apart(tap, one) > SLOP) endTap();
    hasPanned ||= !tap;
    if (!pinch || !other) return;
    if (event.cancelable) event.preventDefault();
    const middle = (axis) => (one[axis] + other[axis]) / 2;
    const around = { clientX: middle("clientX"), clientY: middle("clientY") };
    view.zoomTo((pinch.size * apart(one, other)) / pinch.spread, around, pinch.around);
    pinch.around = around;
  };
  box.addEventListener("touchmove", move, { passive: false });
  box.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault(); // or the browser sends a mouse click as well
    const isTap = tap && apart(tap, event.changedTouches[0]) <= SLOP;
    if (isTap) hands.act(hands.tapAction(), tap.index, event.timeStamp);
    pinch = null;
    endTap();
  });
  box.addEventListener("touchcancel", () => {
    pinch = null;
    endTap();
  });
  const noteScroll = ({ timeStamp }) => {
    scrolledAt = timeStamp;
  };
  addEventListener("scroll", noteScroll, { capture: true }); // of the board, or of the page
}
