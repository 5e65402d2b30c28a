mod coming_back;
mod deadlines;
mod ghosts;
mod hosting;
mod last_call;
mod match_breaks;
mod matches;
mod racing;
mod rivals;
mod saving;
mod simulation;
mod stopping;
mod table;
mod world;

pub use self::world::limits;
