// Keeps a quiz's answers. web/extension/quiz.py makes one that works without this.
import { quizChoices, watch } from "../workbench/store";

for (const quiz of document.querySelectorAll<HTMLElement>("[data-quiz]")) {
  const name = quiz.dataset.quiz ?? "";
  for (const option of quiz.querySelectorAll("input")) {
    option.addEventListener("change", () => quizChoices.set(name, { option: option.value }));
    watch(() => {
      option.checked = quizChoices.get(name)?.option === option.value;
    });
  }
}
