// Mends the theme's header buttons and "On this page". It runs before the theme's own script.
{
  // The theme blurs these to dismiss their tooltips, which loses a keyboard's place.
  for (const button of document.querySelectorAll(".bd-header-article button")) {
    button.blur = () => window.bootstrap?.Tooltip.getInstance(button)?.hide();
  }

  // "On this page" leads to the same places, so these need not be tab stops too.
  for (const link of document.querySelectorAll("a.headerlink")) link.tabIndex = -1;

  const contents = document.querySelector("#pst-page-toc-nav");
  const links = [...(contents?.querySelectorAll("a[href^='#']:not([href='#'])") ?? [])];
  const sectionOf = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));
  // Without its id, the theme leaves it alone. The theme misses any heading that a jump passes.
  contents?.removeAttribute("id");

  const markCurrentSection = () => {
    const top = (link) => sectionOf(link).getBoundingClientRect().top;
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.body.scrollHeight - 2;
    // A short section may be at the top with the next close below, or be unable to reach the top.
    const isInReach = (link) => top(link) >= 0 && top(link) < innerHeight * (isAtEnd ? 1 : 0.3);
    const current =
      links.find((link) => link.hash === location.hash && isInReach(link)) ??
      links.findLast((link) => top(link) < 0 || isInReach(link));
    for (const link of links) {
      link.classList.toggle("active", link === current);
      link.parentElement.classList.toggle("active", link.parentElement.contains(current ?? null));
      if (link === current) link.setAttribute("aria-current", "true");
      else link.removeAttribute("aria-current");
    }
  };
  for (const event of ["scroll", "resize", "hashchange", "load"]) {
    addEventListener(event, markCurrentSection, { passive: true });
  }

  // On a narrow screen it is a dialog, which would stay open over the section that was chosen.
  contents?.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    const dialog = contents.closest("dialog[open]");
    if (!link || !dialog) return;
    const section = sectionOf(link);
    section?.setAttribute("tabindex", "-1");
    dialog.addEventListener("close", () => section?.focus({ preventScroll: true }), { once: true });
    dialog.close();
  });
}
