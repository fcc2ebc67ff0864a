// Each tap on the trial table loads its next state in this one's place, so that Back leaves it in one step.
document.addEventListener("click", (event) => {
  const [link, key] = [event.target.closest("#trial a"), event.target.closest("#trial .keypad button")];
  if (!link && !key) return;
  event.preventDefault();
  location.replace(link ? link.href : `${key.form.getAttribute("action")}&piece=${key.value}`);
});
