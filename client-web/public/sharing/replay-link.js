import { siteLink } from "../lib/site-link.js";
import { toast } from "../lib/widgets.js";
import { copyText } from "./share.js";

/** @param {string} race @param {string} [hash] Names a tab of the replay. */
export async function copyReplayLink(race, hash = "") {
  const { url, warning } = await siteLink(`replay/${race}${hash}`);
  await copyText(url);
  if (warning) toast(warning);
}
