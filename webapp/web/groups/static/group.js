// Head to head shows whoever is chosen.

document.addEventListener("change", ({ target }) => target.form?.id === "whose" && target.form.querySelector("button").click());
