mod coming_back;
mod deadlines;
mod ghosts;
mod hosting;
mod racing;
mod saving;
mod simulation;
mod table;
mod world;

pub use self::world::limits;
