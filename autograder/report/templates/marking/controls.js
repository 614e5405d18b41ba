// What each key and button does.

function go(place) {
  work.at = nameOf(place);
  store();
  show(place);
  byId("position").focus({ preventScroll: true });
  const { top } = byId("position").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("position").scrollIntoView();
}

function step(by) {
  say("");
  go(places.at((places.indexOf(here) + by) % places.length));
}

// A question is finished before the next is begun, apart from the answers that were skipped.
function next() {
  const index = places.indexOf(here);
  const ahead = [...places.slice(index + 1), ...places.slice(0, index)];
  const target = ahead.find((place) => !isDone(place));
  const [wasDone, score, { question }] = [isDone(here), byId("score").textContent, here];
  const outcome = markOf(here).items ? `got ${score}` : "was flagged";
  go(target ?? here);
  if (!wasDone) say("That one has no mark yet. Press 0 for an answer that earns nothing.");
  else if (!target) say("That was the last one.");
  else
    say(
      `The last one ${outcome}.${target.question === question ? "" : " This is another question."}`,
    );
  if (!target || target.question !== question) scrollTo(0, 0);
}

function edit(fields, typing) {
  changeMark(here, fields, typing);
  showMark();
}

function toggle(index) {
  const item = rubricOf(here.question)[index];
  if (!item) return;
  const given = markOf(here).items ?? [];
  const items = given.includes(item.id)
    ? given.filter((id) => id !== item.id)
    : [...given, item.id];
  edit({ items: items.length ? items : null });
}

function giveNothing() {
  edit({ items: markOf(here).items?.length === 0 ? null : [] });
}

function giveAll() {
  const earning = rubricOf(here.question).filter(
    (item) => item.worth > 0 && item.declared !== null,
  );
  edit({ items: earning.map((item) => item.id) });
}

function keep(mark) {
  const known = rubricOf(here.question).map((item) => item.id);
  if (mark) edit({ items: mark.items.filter((id) => known.includes(id)), comment: mark.comment });
}

// It takes the place of the line that was `typed` to find it. Used twice, it is taken out again.
function reuse(text, typed) {
  if (!text) return;
  const lines = markOf(here).comment.split("\n").filter(Boolean);
  if (typed) lines.pop();
  const after = lines.includes(text) ? lines.filter((line) => line !== text) : [...lines, text];
  byId("position").focus({ preventScroll: true });
  edit({ comment: after.join("\n") });
}

function flag() {
  edit({ flagged: !markOf(here).flagged });
  if (markOf(here).flagged) byId("note").focus();
}

function setWorth(index, worth) {
  if (!Number.isFinite(worth)) return;
  const item = rubricOf(here.question)[index];
  changeItem(here, item, worth, `worth ${item.id}`);
  const having = places.filter(
    (place) => place.question === here.question && markOf(place).items?.includes(item.id),
  );
  say(
    `Item ${index + 1} is now worth ${worth} wherever it is given: ${having.length} here so far.`,
  );
  showMark();
}

function addItem(event) {
  event.preventDefault();
  const item = {
    id: `${tick()}-${marker}`,
    text: byId("new-text").value.trim(),
    worth: null,
    declared: null,
  };
  changeItem(here, item, byId("new-worth").valueAsNumber);
  changeMark(here, { items: [...(markOf(here).items ?? []), item.id] });
  event.target.reset();
  byId("adding").open = false;
  go(here);
}

function takeBack() {
  const at = undo();
  say(at ? "Undone." : "There is nothing to undo.");
  go(places.find((place) => nameOf(place) === at) ?? here);
}

function save() {
  const href = URL.createObjectURL(new Blob([marksFile()], { type: "application/json" }));
  element("a", { href, download: `${marker}.marks.json` }).click();
  work.savedAt = work.clock;
  store();
  showProgress();
  say(`Saved ${marker}.marks.json, with ${byId("left").textContent}.`);
}

function fold(id) {
  byId(id).open = !byId(id).open;
}

const KEYS = {
  0: giveNothing,
  a: giveAll,
  enter: next,
  arrowright: () => step(1),
  arrowleft: () => step(-1),
  c: () => byId("comment").focus(),
  f: flag,
  u: takeBack,
  s: save,
  k: () => keep(here.answer.earlier.find((mark) => mark.items)),
  m: () => fold("model"),
  "?": () => fold("keys"),
  w: () => byId("rubric").querySelector("input")?.select(),
  i: () => {
    byId("adding").open = true;
    byId("new-text").focus();
  },
  t: () => fold("typed"),
  q: () => fold("asked"),
};

function actionInBox({ key, shiftKey, target }) {
  const leave = () => byId("position").focus({ preventScroll: true });
  if (key === "Escape") return leave;
  if (key !== "Enter" || shiftKey || target.form) return null;
  return target.type === "number" ? leave : next;
}

function actionFor(event) {
  const { key, code, target } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && key === "s") return save;
  if (event.altKey || event.isComposing) return null;
  if (target.matches("input, textarea")) return actionInBox(event);
  if (isCommand) return key === "z" ? takeBack : null;
  if (key === "Enter" && target.matches("button, summary, a")) return null;
  // On some keyboards a digit needs Shift, so the character comes before the key's place.
  if (/^[1-9]$/.test(key)) return () => toggle(key - 1);
  if (event.shiftKey && /^Digit[1-9]$/.test(code)) return () => reuse(offered[code.at(-1) - 1]);
  return KEYS[key.toLowerCase()];
}

function start() {
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  });
  // After a click, Enter should go on to the next answer, and not press that button again.
  addEventListener("click", (event) => {
    if (event.target.matches("#answer img")) event.target.classList.toggle("large");
    if (event.detail && document.activeElement.matches("button, summary"))
      document.activeElement.blur();
  });
  // The page may be open twice, and neither copy may write over the other's work.
  addEventListener("storage", (event) => {
    if (event.key !== STORAGE_KEY) return;
    load();
    show(here);
  });
  addEventListener("beforeunload", (event) => {
    if (storageProblem && work.savedAt < work.clock) event.preventDefault();
  });
  const clicks = {
    save,
    next,
    flag,
    undo: takeBack,
    nothing: giveNothing,
    all: giveAll,
    back: () => step(-1),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
  for (const id of ["comment", "note"]) byId(id).oninput = () => edit({ [id]: byId(id).value }, id);
  byId("new-item").onsubmit = addItem;
  for (const question of questions) {
    const own = places.filter((place) => place.question === question);
    const onclick = () => go(own.find((place) => !isDone(place)) ?? own[0]);
    byId("questions").append(element("button", { onclick }));
  }
  load();
  const last = places.find((place) => nameOf(place) === work.at);
  show(last ?? places.find((place) => !isDone(place)) ?? places[0]);
}

start();
