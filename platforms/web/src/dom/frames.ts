// A frame loop that runs only while something moves and can be seen.

/**
 * Calls `frame` with the seconds passed for as long as it returns true, while `element` is on screen,
 * until `signal` aborts. Returns how to restart it.
 */
export function frameLoop(
  element: Element,
  signal: AbortSignal,
  frame: (seconds: number) => boolean,
) {
  let wanted = false;
  let onScreen = false;
  let request = 0;
  let last: number | undefined;

  function schedule() {
    if (wanted && onScreen && !document.hidden && !signal.aborted) {
      request ||= requestAnimationFrame(tick);
    } else {
      cancelAnimationFrame(request);
      request = 0;
      last = undefined;
    }
  }

  function tick(now: number) {
    const seconds = Math.max(now - (last ?? now), 0) / 1000;
    last = now;
    request = 0;
    // A frame that throws is not tried again.
    wanted = false;
    wanted = frame(seconds);
    schedule();
  }

  const observer = new IntersectionObserver((entries) => {
    onScreen = entries.at(-1)!.isIntersecting;
    schedule();
  });
  observer.observe(element);
  document.addEventListener("visibilitychange", schedule, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    schedule();
  });

  return () => {
    wanted = true;
    schedule();
  };
}
