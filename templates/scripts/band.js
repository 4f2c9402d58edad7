// The band's two handles. Every figure arrives written out for each pair of stops.
(() => {
  "use strict";
  const section = document.currentScript.closest("section");
  const all = (selector) => [...section.querySelectorAll(selector)];
  const { start, ends, figures } = JSON.parse(section.querySelector('script[type="application/json"]').textContent);
  const [handles, labels, reset] = [all("input"), all("[data-end]"), section.querySelector("button")];

  function show(low, high) {
    [low, high].forEach((stop, at) => {
      handles[at].value = stop;
      handles[at].setAttribute("aria-valuetext", ends[stop]);
      labels[at].textContent = ends[stop];
    });
    for (const element of all("[data-figure]")) element.textContent = figures[element.dataset.figure][low][high - low];
    reset.setAttribute("aria-disabled", low === start[0] && high === start[1]);
  }

  // A handle that passes the other takes it along.
  const stops = () => handles.map((handle) => handle.valueAsNumber);
  handles[0].addEventListener("input", () => show(stops()[0], Math.max(...stops())));
  handles[1].addEventListener("input", () => show(Math.min(...stops()), stops()[1]));
  reset.addEventListener("click", () => show(...start));
  for (const handle of handles) handle.max = ends.length - 1;
  show(...start);
  section.classList.add("ready");
})();
