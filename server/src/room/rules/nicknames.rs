//! Friendly names of the server's own making.

// Both lists are model-labelled as fit for a classroom: no word is a tease, alone or in any pair.
const QUALITIES: &str = "Amber Bold Brave Breezy Bright Calm Cheery Clever Cosmic Daring Eager Gentle Glad Golden \
    Happy Jolly Keen Kind Lively Lucky Merry Mighty Nimble Noble Quick Silver Snowy Starry Sunny Swift Wise Witty";
/// One for each seat of a full room, so that the last word alone tells two players apart.
const ANIMALS: &str = "Alpaca Antelope Badger Bear Bison Bobcat Caribou Cheetah Condor Coyote Crane Cricket Deer \
    Dolphin Dove Dragon Eagle Egret Elk Falcon Finch Firefly Flamingo Fox Gazelle Gecko Giraffe Hare Hawk Hedgehog \
    Heron Ibis Iguana Impala Jaguar Kestrel Koala Lark Leopard Lion Llama Lynx Magpie Marlin Meerkat Narwhal Ocelot \
    Orca Osprey Otter Owl Panda Parrot Pelican Penguin Puffin Puma Raven Robin Sparrow Swan Tiger Toucan Zebra";

/// The rules have no random source, so the seat's token hash stands in for one.
pub fn nickname<'a>(token_hash: &str, taken: impl Iterator<Item = &'a str>, max_length: usize) -> String {
    let chance = token_hash.get(..4).and_then(|digits| usize::from_str_radix(digits, 16).ok()).unwrap_or(0);
    let taken: Vec<_> = taken.filter_map(|name| name.rsplit(' ').next()).collect();
    let mut animals: Vec<_> = ANIMALS.split(' ').collect();
    if animals.iter().any(|animal| !taken.contains(animal)) {
        animals.retain(|animal| !taken.contains(animal));
    }
    let qualities: Vec<_> = QUALITIES.split(' ').collect();
    let animal = animals[chance / qualities.len() % animals.len()];
    let whole = format!("{} {animal}", qualities[chance % qualities.len()]);
    if whole.len() <= max_length { whole } else { animal.chars().take(max_length).collect() }
}
