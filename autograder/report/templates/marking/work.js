// The marker's work: what it is worth, how it is kept in the browser, and the file that it makes.

const FORMAT = 1;
const MAX_UNDO = 200;
const { assignment, marker, questions } = JSON.parse(document.getElementById("data").textContent);
const STORAGE_KEY = `learning-to-generalize:marking:${assignment}:${marker}`;
const places = questions.flatMap((question) =>
  question.answers.map((answer, index) => ({ question, answer, index })),
);

// It also holds the marks from this marker's earlier pages, so that any saved file has them all.
let work = { format: FORMAT, questions: {}, undo: [], at: "", clock: 0, savedAt: 0 };
let storageProblem = "";
let mayStore = true;

function load() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY));
    if (stored && stored.format !== FORMAT) throw new Error("It has work in another format.");
    work = stored ?? work;
  } catch (error) {
    mayStore = false;
    storageProblem = error.message;
  }
  const shown = new Set(places.map(nameOf));
  work.undo = work.undo.filter((step) => shown.has(step.at));
  for (const { name, rubric } of questions) {
    work.questions[name] ??= { edits: {}, marks: {} };
    work.questions[name].declared ??= declaredIn(rubric);
    followRewording(work.questions[name], declaredIn(rubric));
  }
}

function declaredIn(rubric) {
  return rubric.filter((item) => item.declared !== null).map((item) => item.id);
}

// An item that stands where a lost one stood is the same item, as it is for `grade`.
function followRewording(own, now) {
  const then = own.declared;
  own.declared = now;
  if (then.length !== now.length) return;
  then.forEach((old, index) => {
    if (now.includes(old) || then.includes(now[index])) return;
    for (const mark of Object.values(own.marks)) {
      mark.items &&= mark.items.map((id) => (id === old ? now[index] : id));
    }
    if (own.edits[old]) own.edits[now[index]] = own.edits[old];
    delete own.edits[old];
  });
}

function store() {
  if (!mayStore) return;
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(work));
    storageProblem = "";
  } catch (error) {
    storageProblem = error.message;
  }
}

// The later of two changes counts, so time here never stands still or runs back.
function tick() {
  work.clock = Math.max(Date.now(), work.clock + 1);
  return work.clock;
}

function nameOf({ question, answer }) {
  return `${question.name} ${answer.id}`;
}

function markOf({ question, answer }) {
  const mark = work.questions[question.name].marks[answer.id];
  // One that `grade` has taken in, and has sent back, is among the earlier marks.
  if (mark && !answer.replaces.includes(`${marker}@${mark.time}`)) return mark;
  return { items: null, comment: "", flagged: false, note: "" };
}

function isDone(place) {
  const { items, flagged } = markOf(place);
  return items !== null || flagged;
}

function rubricOf(question) {
  const items = new Map(question.rubric.map((item) => [item.id, item]));
  for (const [id, edit] of Object.entries(work.questions[question.name].edits)) {
    const isCurrent = edit.time > (question.edited[id] ?? 0);
    if (isCurrent && edit.declared === (items.get(id)?.declared ?? null)) {
      items.set(id, { ...items.get(id), ...edit, id });
    }
  }
  return [...items.values()];
}

function worthOf(question, given) {
  const items = rubricOf(question).filter((item) => given.includes(item.id));
  const sum = items.reduce((total, item) => total + item.worth, 0);
  return Math.min(Math.max(sum, 0), question.outOf);
}

// Changes in a row with the same `typing` are undone together.
function change(place, table, id, before, after, typing) {
  const step = { at: nameOf(place), question: place.question.name, table, id, before, typing };
  const last = work.undo.at(-1);
  if (!(typing && last?.typing === typing && last.at === step.at)) work.undo.push(step);
  work.undo = work.undo.slice(-MAX_UNDO);
  work.questions[step.question][table][id] = { ...after, time: tick() };
  store();
}

function changeMark(place, fields, typing) {
  const before = { ...markOf(place), replaces: place.answer.replaces };
  const { marks } = work.questions[place.question.name];
  // Undoing a second look must bring back the first, and not leave the answer unmarked.
  change(
    place,
    "marks",
    place.answer.id,
    marks[place.answer.id] ?? before,
    { ...before, ...fields },
    typing,
  );
}

function changeItem(place, { id, text, worth, declared }, newWorth, typing) {
  const before = { text, worth, declared };
  change(
    place,
    "edits",
    id,
    worth === null ? null : before,
    { ...before, worth: newWorth },
    typing,
  );
}

// Returns where the change was made. What comes back is dated now, to overrule a file saved since.
function undo() {
  const step = work.undo.pop();
  if (!step) return null;
  const table = work.questions[step.question][step.table];
  if (step.before) table[step.id] = { ...step.before, time: tick() };
  else delete table[step.id];
  store();
  return step.at;
}

function marksFile() {
  return JSON.stringify({ format: FORMAT, assignment, marker, questions: work.questions }, null, 1);
}
