// The tab keeps all that was chosen in its own sessionStorage, so Back and reload lose nothing and tabs stay apart.
const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const STEPS = ["file", "columns", "report"];
const MODEL_ROLES = ["score", "predicted", "confidence"];
const PAUSE = 100; // milliseconds after a key, before the preview follows

const { run, opened } = document.body.dataset;
const stored = JSON.parse(sessionStorage.getItem(run));
const draft = stored ?? { lang: "", files: JSON.parse(opened), purpose: "decide", options: { answers: true } };
const save = () => sessionStorage.setItem(run, JSON.stringify(draft));
let turn = 0; // rises with each change; an answer to an earlier turn is dropped
let running = 0;
let pause = null;
let previewing = Promise.resolve();
let shownStep = null;

function showProgress(change) {
  running += change;
  $("#progress").hidden = !running && !pause;
  $("#app").ariaBusy = String(!$("#progress").hidden);
}

async function busy(work) {
  showProgress(+1);
  try {
    return await work();
  } catch (error) {
    showError(error);
  } finally {
    showProgress(-1);
  }
}

async function post(path, query = {}, file = null) {
  const address = `${path}?${new URLSearchParams({ lang: draft.lang, purpose: draft.purpose, ...query })}`;
  const headers = { "Content-Type": file ? "application/octet-stream" : "application/json" };
  const stopped = { error: ($("header") ?? document.body).dataset.stopped };
  const response = await fetch(address, { method: "POST", headers, body: file ?? JSON.stringify(draft) }).catch(() => null);
  if (!response) throw stopped;
  if (!response.ok) throw await response.json().catch(() => stopped);
  return response;
}

const ask = async (...request) => (await post(...request)).json();

function clearErrors() {
  for (const place of all(".error")) place.textContent = "";
  for (const control of all("[aria-invalid]")) control.removeAttribute("aria-invalid");
}

function showError({ error, field, message }) {
  clearErrors();
  const place = $(`#error-${field}`) ?? $("#error");
  place.textContent = error ?? message;
  place.closest("details")?.setAttribute("open", "");
  $(`#field-${field}`)?.setAttribute("aria-invalid", "true");
}

function draw() {
  const wanted = location.hash.slice(1);
  if (wanted !== "file" && draft.setAside) Object.assign(draft, draft.setAside, { setAside: null });
  save();
  const mine = ++turn;
  return busy(async () => {
    const answer = await ask(`/steps/${draft.files.length && STEPS.includes(wanted) ? wanted : "file"}`);
    if (mine !== turn) return;
    const focused = document.activeElement.id;
    const open = all("details[open]").map((details) => details.id);
    const scrolled = all(".scroll").map((table) => table.scrollLeft);
    $("#app").innerHTML = answer.page; // the server escapes all that comes from a user
    document.documentElement.lang = answer.lang;
    history.replaceState(null, "", `/#${answer.step}`);
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    all(".scroll").forEach((table, at) => (table.scrollLeft = scrolled[at] ?? 0));
    const kept = answer.step === shownStep && (document.getElementById(focused) ?? $("#question") ?? $("#onward"));
    (kept || $("h1")).focus();
    shownStep = answer.step;
    if (answer.step === "report") preview();
  });
}

function go(step) {
  if (location.hash !== `#${step}`) history.pushState(null, "", `#${step}`);
  return draw();
}

// One request at a time, and only for the newest turn: the server never queues work that nobody wants.
function preview() {
  const mine = turn;
  const before = previewing;
  previewing = busy(async () => {
    await before;
    if (mine !== turn || !$("#preview")) return;
    const answer = await ask("/previews").catch((refusal) => refusal);
    if (mine !== turn) return;
    $("#command").innerHTML = answer.command ?? "";
    $("#notes").textContent = answer.notes ?? "";
    if (!answer.address) throw answer;
    clearErrors();
    const frame = $("#preview").cloneNode(); // a new address in the old frame would be a step for Back
    frame.src = answer.address;
    frame.className = "";
    $("#preview").replaceWith(frame);
  });
}

function previewSoon() {
  save();
  turn++;
  $("#preview").className = "stale";
  clearTimeout(pause);
  pause = setTimeout(() => {
    pause = null;
    preview();
  }, PAUSE);
  showProgress(0);
}

async function upload(file, beside = "", field = null) {
  const { maxBytes, tooLarge } = $("header").dataset;
  if (file.size > Number(maxBytes)) throw { error: tooLarge, field };
  return (await ask("/files", { name: file.name, beside }, file)).key;
}

// New data start afresh, but for the author's own words.
function startWith(keys) {
  const { title, author, logo, notes, lang, paper } = draft.options;
  Object.assign(draft, { files: keys, setAside: null, options: { answers: true, title, author, logo, notes, lang, paper } });
}

function take(files) {
  const adds = "adds" in $("#files").dataset;
  return busy(async () => {
    const keys = adds ? [...draft.files] : [];
    for (const file of files) keys.push(await upload(file, keys[0]));
    const verifies = (adds && shownStep === "file") || files.some((file) => /\.pdf$/i.test(file.name));
    // Verifying a PDF is an errand: the report in hand waits, and comes back with the next step.
    const inHand = !adds && draft.files.length ? { files: draft.files, options: draft.options } : null;
    const setAside = verifies ? (draft.setAside ?? inHand) : null;
    if (adds) draft.files = keys;
    else startWith(keys);
    draft.setAside = setAside;
    await go(verifies ? "file" : "columns");
  });
}

function setRole(select) {
  const { column } = select.dataset;
  const roles = JSON.parse($("#tables").dataset.roles);
  const changed = Object.keys(roles).filter((role) => roles[role].includes(column));
  for (const role of changed) roles[role] = roles[role].filter((other) => other !== column);
  if (select.value) {
    roles[select.value] = "repeats" in select.selectedOptions[0].dataset ? [...(roles[select.value] ?? []), column] : column;
    changed.push(select.value);
  }
  // Naming one model ends the search for the others, so those that were found are named too.
  if (changed.some((role) => MODEL_ROLES.includes(role))) changed.push(...MODEL_ROLES);
  if (changed.includes("truth")) delete draft.options.positive;
  for (const role of changed) draft.options[role] = roles[role];
  draw();
}

async function download(suffix) {
  const job = crypto.randomUUID();
  const polling = setInterval(async () => {
    const steps = await fetch(`/progress/${job}`).then((response) => response.json(), () => null);
    if (steps && running) $("#progress").value = steps[0] / steps[1];
  }, 500);
  try {
    const response = await post(`/downloads/${suffix}`, { job });
    const link = document.createElement("a");
    link.download = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/)[1];
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } finally {
    clearInterval(polling);
    $("#progress").removeAttribute("value");
  }
}

const actions = {
  language(button) {
    draft.lang = button.lang;
    return draw();
  },
  async sample(button) {
    const { key, purpose, options } = await ask(`/samples/${button.value}`);
    startWith([key]);
    draft.purpose = purpose;
    Object.assign(draft.options, options);
    await go("columns");
  },
  remove(button) {
    draft.files = draft.files.filter((key) => key !== button.value);
    if (draft.options.labels === button.value) delete draft.options.labels;
    return draw();
  },
  unset(button) {
    delete draft.options[button.value];
    return draw();
  },
  forget(button) {
    for (const name of JSON.parse(button.value)) delete draft.options[name];
    return draw();
  },
  answer(button) {
    Object.assign(draft.options, JSON.parse(button.value));
    return draw();
  },
  answers() {
    const joined = {};
    for (const box of all("[data-answer]:checked")) {
      for (const [name, value] of Object.entries(JSON.parse(box.dataset.answer))) {
        joined[name] = Array.isArray(value) ? [...(joined[name] ?? []), ...value] : value;
      }
    }
    Object.assign(draft.options, joined);
    return draw();
  },
  async download(button) {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    await download(button.value).finally(() => (button.ariaDisabled = null));
  },
  async print() {
    window.open(`${(await ask("/previews")).address}?print`, "_blank", "noopener");
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (button) busy(() => actions[button.dataset.do](button));
});

document.addEventListener("input", ({ target }) => {
  if (!target.id.startsWith("field-") || target.type === "file") return;
  draft.options[target.name] = target.type === "checkbox" ? target.checked : target.value;
  if (shownStep === "report") previewSoon();
  else save();
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") {
    const files = [...target.files];
    target.value = ""; // or the same file, once corrected, could not be chosen again
    if (!files.length) return;
    if (target.id === "files") return take(files);
    busy(async () => {
      draft.options[target.name] = await upload(files[0], "", target.name);
      await draw();
    });
  } else if ("column" in target.dataset) {
    setRole(target);
  } else if (target.name === "purpose") {
    draft.purpose = target.value;
    draw();
  } else if (target.name === "labels") {
    draft.options.labels = target.checked ? target.value : "";
    draw();
  } else if (shownStep === "columns" && target.name) {
    draw();
  }
});

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length || (!$("#files") && event.target.type === "file")) return;
  event.preventDefault();
  if ($("#files")) take([...event.dataTransfer.files]);
});

addEventListener("hashchange", draw);
history.replaceState(null, "", `/${location.hash || (draft.files.length ? "#columns" : "#file")}`); // without the token
draw();
