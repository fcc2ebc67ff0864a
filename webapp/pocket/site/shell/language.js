// Puts a page of the shell into the player's language. It runs in any browser, so it keeps to ES5.
(function () {
  var words = JSON.parse(document.getElementById("words").textContent);
  var root = document.documentElement;
  var wishes = [navigator.language].concat(navigator.languages || []);
  try {
    wishes.unshift(localStorage["meldcam-pocket-language"]);
  } catch (error) {
    // Storage is blocked, which support.js reports.
  }
  root.lang = wishes.map(function (tag) { return String(tag).slice(0, 2).toLowerCase(); })
    .filter(function (language) { return words[language]; })[0] || "en";
  [].forEach.call(document.querySelectorAll("[data-word]"), function (text) {
    text.textContent = words[root.lang][text.getAttribute("data-word")];
  });
})();
