//! The components, in a Bevy app with no window.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use longway_field::prelude::*;

const CELL: f32 = 10.0;
const SPEED: f32 = 100.0;

#[derive(Resource, Default)]
struct Arrivals(Vec<Arrived>);

/// A board of 30 x 20 cells, on which an agent walks a fifth of a cell in each frame.
struct Game {
    app: App,
    is_3d: bool,
}

impl Game {
    fn new(is_3d: bool) -> Self {
        let mut app = App::new();
        let note =
            |mut new: MessageReader<Arrived>, mut all: ResMut<Arrivals>| all.0.extend(new.read());
        app.add_plugins((
            TaskPoolPlugin::default(),
            TimePlugin,
            TransformPlugin,
            NavigationPlugin::default(),
        ))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .init_resource::<Arrivals>()
        .add_systems(Update, note.after(Navigate));
        let mut game = Self { app, is_3d };
        game.new_grid();
        game
    }

    fn both() -> [Self; 2] {
        [false, true].map(Self::new)
    }

    fn new_grid(&mut self) {
        let new = if self.is_3d { NavGrid::new_3d } else { NavGrid::new_2d };
        self.app
            .insert_resource(new(Size::new(30, 20), CELL).centred_on(Vec3::new(500.0, 7.0, -40.0)));
    }

    fn grid(&self) -> &NavGrid {
        self.app.world().resource()
    }

    fn at(&self, x: i32, y: i32) -> Transform {
        Transform::from_translation(self.grid().middle_of(Cell::new(x, y)))
    }

    fn spawn(&mut self, x: i32, y: i32, bundle: impl Bundle) -> Entity {
        let transform = self.at(x, y);
        self.app.world_mut().spawn((transform, bundle)).id()
    }

    fn wall(&mut self, x: i32, y: i32, cells: [f32; 2]) -> Entity {
        self.spawn(x, y, Obstacle::new(Vec2::from(cells) * CELL))
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app.world().get(entity).unwrap()
    }

    fn cell(&self, entity: Entity) -> Cell {
        self.grid().cell_at(self.get::<GlobalTransform>(entity).translation())
    }

    fn walls(&self) -> Vec<(i32, i32)> {
        let board = self.grid().board();
        board.size().cells().filter(|&cell| !board.is_open(cell)).map(Into::into).collect()
    }

    fn targets_reached(&self) -> Vec<Target> {
        self.app.world().resource::<Arrivals>().0.iter().map(|arrived| arrived.target).collect()
    }
}

#[test]
fn the_rows_run_down_the_screen_in_2d_and_along_z_in_3d() {
    let corners = [NavGrid::new_2d, NavGrid::new_3d]
        .map(|new| new(Size::new(4, 2), 10.0).middle_of(Cell::new(0, 0)));
    assert_eq!(corners, [Vec3::new(-15.0, 5.0, 0.0), Vec3::new(-15.0, 0.0, -5.0)]);
}

#[test]
fn an_obstacle_follows_its_entity_and_leaves_what_was_under_it() {
    for mut game in Game::both() {
        let (bar, post) = (game.wall(5, 5, [3.0, 1.0]), game.wall(5, 5, [1.0, 1.0]));
        game.run(1);
        assert_eq!(game.walls(), [(4, 5), (5, 5), (6, 5)]);

        let mud = Ground::costing(5.0);
        game.app.world_mut().resource_mut::<NavGrid>().set_terrain([(Cell::new(4, 5), mud)]);
        assert_eq!(game.walls().len(), 3);
        let quarter = Quat::from_axis_angle(
            if game.is_3d { Vec3::Y } else { Vec3::Z },
            std::f32::consts::FRAC_PI_2,
        );
        game.insert(bar, game.at(9, 5).with_rotation(quarter));
        game.run(1);
        assert_eq!(game.walls(), [(9, 4), (5, 5), (9, 5), (9, 6)]);
        assert_eq!(game.grid().board().ground(Cell::new(4, 5)), mud);

        game.app.world_mut().despawn(post);
        game.new_grid();
        game.run(1);
        assert_eq!(game.walls(), [(9, 4), (9, 5), (9, 6)]);
        game.app.world_mut().entity_mut(bar).remove::<Obstacle>();
        game.run(1);
        assert_eq!(game.walls(), []);
    }
}

#[test]
fn a_thin_slanting_wall_seals() {
    let mut game = Game::new(false);
    let (wall, goal) = (game.wall(15, 10, [60.0, 0.0]), game.spawn(28, 10, Goal(0)));
    game.insert(
        wall,
        game.at(15, 10).with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_4)),
    );
    let agent = game.spawn(1, 10, Agent::new(SPEED, 2.0));
    game.run(5);
    assert_eq!(game.get::<Motion>(agent).status, Status::NoRoute);
    game.app.world_mut().despawn(goal);
    game.run(2);
    assert_eq!(game.get::<Motion>(agent).status, Status::NoGoal);
}

#[test]
fn each_size_takes_the_nearest_gap_that_it_fits_to_the_edge_of_a_building() {
    for mut game in Game::both() {
        // There is a gap of one cell at row 3, and of three at the bottom.
        game.wall(15, 1, [1.0, 3.0]);
        game.wall(15, 10, [1.0, 13.0]);
        game.spawn(25, 3, (Goal(4), Obstacle::new(Vec2::splat(3.0 * CELL))));
        game.spawn(3, 3, Goal(0));
        let agents = [4.0, 9.0, 19.0].map(|radius| {
            game.spawn(5, 3 + radius as i32 / 3, Agent::new(SPEED, radius).towards(Goal(4)))
        });
        let (mut crossings, height) = ([None; 3], game.at(0, 0).translation);
        for _ in 0..300 {
            game.run(1);
            for (crossing, cell) in crossings.iter_mut().zip(agents.map(|agent| game.cell(agent))) {
                *crossing = crossing.or((cell.x == 15).then_some(cell.y > 16));
            }
        }
        assert_eq!(crossings, [Some(false), Some(true), None]);
        assert_eq!(game.get::<Motion>(agents[2]).status, Status::NoRoute);
        assert_eq!(game.targets_reached(), [Target::Goal(4); 2]);
        let axis = if game.is_3d { 1 } else { 2 };
        assert_eq!(game.get::<Transform>(agents[0]).translation[axis], height[axis]);
        let [from, to] = [game.at(5, 3), game.at(20, 3)].map(|transform| transform.translation);
        let lengths = [4.0, 9.0, 19.0]
            .map(|radius| game.grid().path(from, to, radius).map(|path| path.len()));
        assert!(matches!(lengths, [Some(16), Some(25..), None]), "{lengths:?}");
        let stand_in =
            game.grid().nearest_reachable(from, game.at(23, 3).translation + Vec3::X * CELL, 4.0);
        assert_eq!(stand_in, Some(game.at(23, 3).translation));
    }
}

#[test]
fn an_agent_under_a_turned_parent_catches_an_entity_that_moves() {
    for mut game in Game::both() {
        game.wall(15, 10, [5.0, 9.0]);
        let (quarry, parent) = (game.spawn(25, 2, ()), game.spawn(2, 10, ()));
        game.insert(
            parent,
            game.at(2, 10).with_rotation(Quat::from_rotation_x(0.7)).with_scale(Vec3::splat(2.0)),
        );
        game.run(1);
        let hunter = game
            .app
            .world_mut()
            .spawn((Agent::new(SPEED, 3.0).towards(quarry), ChildOf(parent)))
            .id();
        for y in 2..18 {
            game.insert(quarry, game.at(25, y));
            game.run(6);
            let Motion { status, velocity, .. } = *game.get(hunter);
            assert!(
                status == Status::Walking && (velocity.length() - SPEED).abs() < 1.0,
                "{status:?}, {velocity}"
            );
        }
        game.run(100);
        assert_eq!(
            (game.cell(hunter), game.targets_reached()),
            (Cell::new(25, 17), vec![quarry.into()])
        );
    }
}

#[test]
fn an_agent_that_does_not_move_itself_only_gets_a_velocity() {
    let mut game = Game::new(false);
    let point = game.at(20, 4).translation;
    let agent =
        game.spawn(2, 4, Agent { moves_itself: false, ..Agent::new(SPEED, 3.0).towards(point) });
    game.spawn(2, 4, Obstacle::new(Vec2::splat(CELL)).made_of(Ground::costing(4.0)));
    game.run(20);
    assert_eq!(game.cell(agent), Cell::new(2, 4));
    assert!(game.get::<Motion>(agent).velocity.distance(Vec3::X * SPEED / 4.0) < 0.1);
}

#[test]
fn agents_stand_while_there_is_no_grid() {
    let mut game = Game::new(false);
    game.spawn(25, 4, Goal(0));
    let agent = game.spawn(2, 4, Agent::new(SPEED, 3.0));
    game.run(5);
    game.app.world_mut().remove_resource::<NavGrid>();
    game.run(1);
    let Motion { status, velocity, .. } = *game.get(agent);
    assert_eq!((status, velocity), (Status::OffBoard, Vec3::ZERO));
    game.new_grid();
    game.run(150);
    assert_eq!(game.targets_reached(), [Target::Goal(0)]);
}

#[test]
fn a_grid_that_is_put_back_loses_the_obstacles_that_went_meanwhile() {
    let mut game = Game::new(false);
    let (gone, _) = (game.wall(5, 5, [1.0, 1.0]), game.wall(6, 6, [1.0, 1.0]));
    game.run(1);
    let place = game.at(7, 7);
    let grid = game.app.world_mut().remove_resource::<NavGrid>().unwrap();
    game.app.world_mut().despawn(gone);
    game.app.world_mut().spawn((place, Obstacle::new(Vec2::splat(CELL))));
    game.run(3);
    game.app.insert_resource(grid);
    game.run(1);
    assert_eq!(game.walls(), [(6, 6), (7, 7)]);
}

#[test]
fn small_agents_arrive_under_a_large_one_and_it_arrives_once_however_they_push_it() {
    for speed in [0.0, 0.6 * SPEED] {
        let mut game = Game::new(false);
        let (stall, trough) = (game.spawn(15, 10, ()), game.spawn(15, 10, ()));
        let large = game.spawn(15, 10, Agent::new(speed, 4.0 * CELL).towards(stall));
        let small = (10..20).map(|y| game.spawn(2, y, Agent::new(SPEED, 3.0).towards(trough)));
        let agents = Vec::from_iter(small.chain([large]));
        game.run(900);
        let arrivals = &game.app.world().resource::<Arrivals>().0;
        for agent in agents {
            assert_eq!(arrivals.iter().filter(|arrived| arrived.agent == agent).count(), 1);
        }
    }
}

#[test]
fn an_agent_arrives_again_when_its_target_or_the_game_has_parted_them() {
    let mut game = Game::new(false);
    let goal = game.spawn(5, 5, Goal(0));
    let agent = game.spawn(2, 5, Agent::new(SPEED, 3.0));
    for (arrivals, (entity, x)) in (1..).zip([(goal, 12), (agent, 20), (goal, 13)]) {
        game.run(60);
        assert_eq!(game.targets_reached().len(), arrivals);
        game.insert(entity, game.at(x, 5));
    }
    game.run(60);
    assert_eq!((game.cell(agent).x, game.targets_reached().len()), (13, 3));
}

#[test]
fn errands_are_run_in_the_shortest_order_that_their_rules_allow() {
    for mut game in Game::both() {
        let [a, b, c, d, sealed, gone, after_gone] =
            [5, 10, 15, 20, 28, 12, 13].map(|x| game.spawn(x, 5, ()));
        let home = game.spawn(1, 15, Obstacle::new(Vec2::splat(CELL)));
        game.wall(25, 10, [1.0, 25.0]);
        let errands = Errands::new([d, sealed, b, a])
            .with_order(c, a)
            .with_order(gone, after_gone)
            .with_order(b, c)
            .ending_at(home);
        let agents = [2.0, 8.0].map(|radius| {
            game.spawn(7, 3 + radius as i32, (Agent::new(SPEED, radius), errands.clone()))
        });
        game.run(8);
        game.app.world_mut().despawn(gone);
        game.run(600);
        for agent in agents {
            let own = game
                .app
                .world()
                .resource::<Arrivals>()
                .0
                .iter()
                .filter(|arrived| arrived.agent == agent);
            let order = Vec::from_iter(own.map(|arrived| arrived.target));
            assert!(
                [[b, c, d, a, home], [b, d, c, a, home]].contains(&std::array::from_fn(|i| {
                    match order[i] {
                        Target::Entity(entity) => entity,
                        other => panic!("{other:?}"),
                    }
                })),
                "{order:?}"
            );
            let errands: &Errands = game.get(agent);
            assert!(
                errands.is_done() && errands.skipped() == [sealed, gone, after_gone],
                "{errands:?}"
            );
            assert_eq!(game.get::<Agent>(agent).target, Target::Nowhere);
        }
        // An agent that stands on its only errand still reports it.
        let before = game.targets_reached().len();
        for _ in 0..2 {
            game.insert(agents[0], Errands::new([home]));
            game.run(60);
        }
        assert_eq!(game.targets_reached()[before..], [home.into(); 2]);
    }
}

#[test]
fn an_errand_waits_out_a_brief_blockage_but_not_a_long_one() {
    for (frames, is_skipped) in [(100, false), (300, true)] {
        let mut game = Game::new(false);
        let errand = game.spawn(25, 5, ());
        let agent = game.spawn(2, 5, (Agent::new(SPEED, 3.0), Errands::new([errand])));
        game.run(10);
        let wall = game.wall(15, 10, [1.0, 25.0]);
        game.run(frames);
        game.app.world_mut().despawn(wall);
        game.run(150);
        assert_eq!(game.get::<Errands>(agent).skipped().len(), usize::from(is_skipped));
        assert_eq!(game.targets_reached().len(), usize::from(!is_skipped));
    }
}

#[test]
fn an_agent_goes_as_near_as_it_can_to_a_goal_in_a_wall_or_off_the_board() {
    for (goal, radius, end) in
        [((21, 10), 3.0, (23, 10)), ((40, -9), 3.0, (29, 0)), ((21, 10), 14.0, (24, 10))]
    {
        let mut game = Game::new(false);
        game.wall(20, 10, [5.0, 9.0]);
        game.spawn(goal.0, goal.1, Goal(0));
        let agent = game.spawn(2, 10, Agent::new(SPEED, radius));
        game.run(300);
        let cell = game.cell(agent);
        assert_eq!(game.get::<Motion>(agent).status, Status::Arrived);
        assert!(
            cell.x == end.0 && (cell.y - end.1).abs() <= radius as i32 / 10,
            "{cell} for {goal:?}"
        );
    }
}

#[test]
fn a_whole_crowd_arrives_once_and_so_does_an_errand_runner_behind_it() {
    let mut game = Game::new(false);
    let store = game.spawn(20, 10, ());
    for i in 0..100 {
        game.spawn(1 + i % 5, i / 5, Agent::new(SPEED, 3.0).towards(store));
    }
    game.run(500);
    let mut arrived = Vec::from_iter(
        game.app.world().resource::<Arrivals>().0.iter().map(|arrived| arrived.agent),
    );
    let messages = arrived.len();
    arrived.sort();
    arrived.dedup();
    assert_eq!((arrived.len(), messages), (100, 100));
    let runner = game.spawn(1, 1, (Agent::new(SPEED, 3.0), Errands::new([store])));
    game.run(300);
    assert!(
        game.get::<Errands>(runner).is_done() && game.get::<Errands>(runner).skipped().is_empty()
    );
}

#[test]
fn absurd_components_stop_only_their_own_entities() {
    let mut game = Game::new(false);
    game.spawn(20, 5, Goal(0));
    let sound = game.spawn(2, 5, Agent::new(SPEED, 3.0));
    for bad in [f32::NAN, f32::INFINITY, -5.0] {
        game.spawn(2, 15, Agent::new(bad, 3.0).towards(Vec3::splat(bad)));
        game.spawn(2, 15, Agent::new(SPEED, bad));
        let lost = game.spawn(
            0,
            0,
            (
                Agent::new(SPEED, 3.0),
                Goal(bad.is_finite().into()),
                Obstacle::new(Vec2::ONE),
                Errands::new([sound]),
            ),
        );
        game.insert(lost, Transform::from_translation(Vec3::splat(bad)));
    }
    game.spawn(9, 18, Obstacle::new(Vec2::NAN));
    game.run(150);
    assert_eq!(game.cell(sound), Cell::new(20, 5));
}

#[test]
fn the_components_can_be_stored() {
    let agent = Agent::new(3.0, 0.5).towards(Entity::from_raw_u32(7).unwrap());
    let all = (agent, Goal(2), Obstacle::new(Vec2::ONE).made_of(Ground::costing(2.0)));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&all).unwrap()), Ok(all));
}

#[cfg(feature = "reflect")]
#[test]
fn an_inspector_can_change_an_agent() {
    use bevy_reflect::GetPath;

    let mut game = Game::new(false);
    let entity = game.spawn(2, 5, Agent::new(SPEED, 3.0));
    let mut agent =
        game.app.world_mut().get_reflect_mut(entity, std::any::TypeId::of::<Agent>()).unwrap();
    *agent.path_mut::<f32>("speed").unwrap() = 5.0;
    assert_eq!(game.get::<Agent>(entity).speed, 5.0);
}

#[cfg(feature = "gizmos")]
#[test]
fn the_gizmos_plugin_needs_nothing_until_there_is_a_grid() {
    let mut app = App::new();
    app.add_plugins((NavigationPlugin::default(), NavigationGizmosPlugin));
    app.update();
    assert!(app.world().resource::<NavigationGizmos>().arrows);
}
