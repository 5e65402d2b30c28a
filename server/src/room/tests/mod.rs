mod coming_back;
mod ghosts;
mod hosting;
mod racing;
mod saving;
mod simulation;
mod table;
mod world;
