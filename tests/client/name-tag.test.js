import assert from "node:assert/strict";
import { test } from "node:test";
import { splitName } from "../../client-web/public/lib/name-tag.js";

const split = (name, ...others) => Object.values(splitName(name, [name, ...others])).join("|");

test("a name is split where it parts from the most similar one", () => {
  assert.equal(split("Maria Fernandez", "Maria Fernandez 2", "Mo"), "Maria Fernand|ez");
  assert.equal(split("Maria Fernanda", "Maria Fernandez"), "Maria Fernan|da");
  assert.equal(split("Maria Hernandez", "Maria Fernandez"), "Maria |Hernandez");
  assert.equal(split("Maria Fernandez", "Ada"), "|Maria Fernandez");
});

test("a name's number is kept even where its namesake is not shown", () => {
  assert.equal(split("Maria Fernandez 2"), "Maria Fernandez |2");
  assert.equal(split("Maria Fernandez 12", "Maria Fernandez 13"), "Maria Fernandez |12");
});

test("no split falls inside a character", () => {
  assert.equal(split("Team 👩‍🚀", "Team 👩‍🔬"), "Team |👩‍🚀");
  assert.equal(split("A"), "|A");
});
