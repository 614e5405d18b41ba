// Draw the page from the work. Only what the grader has sanitized is ever set as HTML.

const byId = (id) => document.getElementById(id);
const rounded = (number) => String(Math.round(number * 100) / 100);
let here = places[0];
// The comments on offer stay as they are while one is typed, so that their keys do not move.
let offered = [];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function say(text) {
  byId("said").textContent = text;
}

function show(place) {
  const { question, answer, index } = place;
  here = place;
  byId("prompt").innerHTML = question.prompt;
  byId("model-answer").innerHTML = question.model;
  byId("model").hidden = !question.model;
  byId("position").textContent = `Answer ${index + 1} of ${question.answers.length}`;
  byId("remark").textContent = answer.remark;
  byId("answer").innerHTML = answer.html;
  byId("typed-text").textContent = answer.typed;
  byId("typed").hidden = !answer.typed;
  byId("earlier").replaceChildren(...answer.earlier.map(earlierMark));
  const marks = Object.values(work.questions[question.name].marks);
  const lines = marks.flatMap((mark) => mark.comment.split("\n").map((line) => line.trim()));
  offered = [...new Set(lines)].filter(Boolean);
  for (const code of byId("answer").querySelectorAll(".source")) code.open = true;
  showRubric();
  showMark();
}

function earlierMark(mark, index) {
  const { question, answer } = here;
  const given = rubricOf(question).filter((item) => mark.items?.includes(item.id));
  const worth = mark.worth === null ? "no mark" : `${rounded(mark.worth)} / ${question.outOf}`;
  const lines = [
    `${mark.html ? "This answer has changed. Before, it got" : "It got"} ${worth} from ${mark.marker}.`,
    given.map((item) => item.text).join("; "),
    mark.comment && `Comment: ${mark.comment}`,
    mark.flagged && `Flagged. ${mark.note}`,
  ];
  const box = element("div", { className: "notice" });
  box.append(...lines.filter(Boolean).map((line) => element("p", {}, line)));
  if (mark.html) {
    const old = element("div", { className: "prose", innerHTML: mark.html, tabIndex: 0 });
    box.append(
      element("details", { open: true }, element("summary", {}, "The earlier answer"), old),
    );
  }
  if (mark.items) {
    const key =
      index === answer.earlier.findIndex((each) => each.items) ? [element("kbd", {}, "K")] : [];
    box.append(element("button", { onclick: () => keep(mark) }, "Keep this mark ", ...key));
  }
  return box;
}

function showRubric() {
  const rows = rubricOf(here.question).map((item, index) => {
    const text = element("span", item.html ? { innerHTML: item.html } : { textContent: item.text });
    const key = index < 9 ? [element("kbd", {}, String(index + 1))] : [];
    const worth = element("input", { type: "number", step: "any", value: item.worth });
    worth.ariaLabel = `Worth of item ${index + 1}`;
    worth.oninput = () => setWorth(index, worth.valueAsNumber);
    worth.onblur = () => (worth.value = rubricOf(here.question)[index]?.worth ?? "");
    const button = element("button", { onclick: () => toggle(index) }, ...key, text);
    return element("div", { className: "item" }, button, worth);
  });
  byId("rubric").replaceChildren(...rows);
}

function showMark() {
  const { question } = here;
  const { items, comment, flagged, note } = markOf(here);
  const buttons = byId("rubric").querySelectorAll("button");
  rubricOf(question).forEach((item, index) => {
    buttons[index].ariaPressed = Boolean(items?.includes(item.id));
  });
  byId("nothing").ariaPressed = items?.length === 0;
  byId("score").textContent = items
    ? `${rounded(worthOf(question, items))} / ${question.outOf}`
    : `Not marked, out of ${question.outOf}`;
  if (byId("comment").value !== comment) byId("comment").value = comment;
  if (byId("note").value !== note) byId("note").value = note;
  byId("noting").hidden = !flagged;
  byId("flag").ariaPressed = flagged;
  byId("undo").disabled = !work.undo.length;
  showComments();
  showProgress();
}

// While a line is being typed, only the comments that hold it.
function showComments() {
  const isTyping = document.activeElement === byId("comment");
  const typed = isTyping ? byId("comment").value.split("\n").at(-1).trim().toLowerCase() : "";
  const buttons = offered.map((text, index) => {
    const key = index < 9 ? [element("kbd", {}, `⇧${index + 1}`)] : [];
    const hidden = !text.toLowerCase().includes(typed);
    return element("button", { hidden, onclick: () => reuse(text, typed) }, ...key, text);
  });
  byId("comments").replaceChildren(...buttons);
}

function showProgress() {
  const left = places.filter((place) => !isDone(place));
  byId("left").textContent = `${left.length} left`;
  Object.assign(byId("progress"), { max: places.length, value: places.length - left.length });
  questions.forEach((question, index) => {
    const button = byId("questions").children[index];
    const own = left.filter((place) => place.question === question);
    button.textContent = `${question.title || question.name}: ${own.length} left`;
    button.ariaCurrent = question === here.question;
  });
  byId("finished").hidden = left.length > 0;
  byId("finished").textContent =
    work.savedAt >= work.clock
      ? `All done and saved. Send ${marker}.marks.json, from your downloads, to the instructor.`
      : "All done. Press S to save your marks as a file, and send that to the instructor.";
  byId("warning").hidden = !storageProblem;
  byId("warning").textContent =
    `This browser is not keeping your work, so save your marks before you leave. ${storageProblem}`;
}
