// A scene's guess, and the ways between the scenes and the lab.

const guesses = new Map(); // The option that was picked, by page and scene.

function bringIntoView(element) {
  element.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth" });
}

// While a scene is veiled, everything in it that is a `spoiler` is hidden.
export function showGuess(page, scene, picked = guesses.get(page.name + scene.id)) {
  scene.classList.toggle("veiled", scene.matches(".asks") && picked === undefined);
  const options = [...scene.querySelectorAll("[data-guess]")];
  for (const [at, option] of options.entries()) option.classList.toggle("picked", at === picked);
  if (!options.length) return;
  const { dataset, textContent } = options[picked] ?? options.at(-1);
  const verdict = page.words[`guessed_${dataset.guess}`];
  scene.querySelector(".guessed").textContent = verdict ? `${verdict.replace("{guess}", textContent)} ` : "";
}

export function listenToScenes(page) {
  const scenes = [...page.root.querySelectorAll("[data-scene]")];
  for (const scene of scenes) showGuess(page, scene);

  const guess = (scene, option) => {
    const picked = [...scene.querySelectorAll("[data-guess]")].indexOf(option);
    if (!page.address.isOn("present")) guesses.set(page.name + scene.id, picked);
    showGuess(page, scene, picked);
  };
  page.on(page.root, "click", ({ target }) => {
    const option = target.closest(".veiled [data-guess]");
    if (!option) return;
    guess(option.closest(".scene"), option);
    option.closest(".scene").querySelector(".result").focus({ preventScroll: true });
  });
  // Moving the figure is one way to skip its question, except on a projector.
  page.on(page.root, "changed", ({ target }) => {
    if (target.matches(".asks.veiled") && !page.address.isOn("present")) guess(target, null);
  });

  Object.assign(page.commands, {
    "first-scene": () => bringIntoView(scenes[0]),
    restart: (button) => page.partOf(button).change("restore", ""),
    async "to-lab"(button) {
      const { state, name } = page.partOf(button);
      await state.settled();
      page.lab.change("from_scene", `${name}?${state.query}`);
      bringIntoView(page.lab.element);
    },
  });
}
