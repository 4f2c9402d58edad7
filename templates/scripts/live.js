// The handout's movable threshold. Every figure arrives written out for each stop, so nothing is calculated here.
(() => {
  "use strict";
  const section = document.currentScript.closest("section");
  const one = (selector) => section.querySelector(selector);
  const { start, stops } = JSON.parse(one('script[type="application/json"]').textContent);
  const [track, zone] = [one(".track"), one(".zone")];
  const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };
  let current;

  function show(stop) {
    current = Math.max(0, Math.min(stops.length - 1, stop));
    const { at, point, texts } = stops[current];
    for (const element of section.querySelectorAll("[data-live]")) element.textContent = texts[element.dataset.live];
    track.setAttribute("aria-valuenow", current);
    track.setAttribute("aria-valuetext", texts.threshold);
    one(".handle").style.left = `${at}%`;
    const toTheLeft = zone.dataset.side === "left";
    zone.setAttribute("x", toTheLeft ? 0 : at);
    zone.setAttribute("width", toTheLeft ? at : 100 - at);
    one(".point").setAttribute("cx", point[0]);
    one(".point").setAttribute("cy", point[1]);
  }

  function follow(event) {
    const { left, width } = track.getBoundingClientRect();
    const distances = stops.map(({ at }) => Math.abs(at - (100 * (event.clientX - left)) / width));
    show(distances.indexOf(Math.min(...distances)));
  }

  track.addEventListener("pointerdown", (event) => {
    track.setPointerCapture(event.pointerId);
    follow(event);
  });
  track.addEventListener("pointermove", (event) => track.hasPointerCapture(event.pointerId) && follow(event));
  track.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(current + STEPS[event.key]);
  });
  show(start);
  section.classList.add("ready");
})();
