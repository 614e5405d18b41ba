// A notebook is built with one address for the site. Hand it over with the address in use.
const site = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);

/** @param {HTMLAnchorElement} link */
async function downloadNotebook(link) {
  const response = await fetch(link.href);
  if (!response.ok) throw new Error(`The site answered ${response.status}.`);
  const notebook = (await response.text()).split(link.dataset.site ?? site.href).join(site.href);
  const copy = document.createElement("a");
  copy.href = URL.createObjectURL(new Blob([notebook], { type: "application/x-ipynb+json" }));
  copy.download = link.download;
  copy.click();
}

/** @param {HTMLAnchorElement} link */
async function downloadOrExplain(link) {
  document.querySelector(".download-fault")?.remove();
  link.setAttribute("aria-busy", "true");
  try {
    await downloadNotebook(link);
  } catch (error) {
    const cause = error instanceof TypeError ? "The site could not be reached." : error.message;
    const note = document.createElement("p");
    note.className = "download-fault";
    note.setAttribute("role", "alert");
    note.textContent = `The notebook was not downloaded. ${cause} Please try again.`;
    link.parentElement.after(note);
  } finally {
    link.removeAttribute("aria-busy");
  }
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a.notebook-link");
  // A site opened from disk cannot fetch, and has no address to give.
  if (link instanceof HTMLAnchorElement && site.protocol !== "file:") {
    event.preventDefault();
    const isRepeat = event.detail > 1 || link.hasAttribute("aria-busy");
    if (!isRepeat) downloadOrExplain(link);
  }
});
