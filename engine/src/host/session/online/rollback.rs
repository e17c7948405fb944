//! One ggrs session, which exchanges input among a fixed set of seats and says when to roll back.

use std::collections::VecDeque;
use std::time::Duration;

use ggrs::{
    DesyncDetection, Frame, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder,
};

use super::packets::{Body, Socket};
use super::simulation::{Controllers, Simulation, Witness};
use crate::devices::input::Controller;

/// A machine that is ahead of the others lets one tick in this many pass, until it is level.
const EASING: u32 = 8;
const MOST_AHEAD: u32 = 30;

/// ggrs never drops a player by itself. The match does that.
const FOR_EVER: Duration = Duration::from_secs(1 << 30);

struct Types;

impl ggrs::Config for Types {
    type Input = Controller;
    type InputPredictor = Self;
    /// The simulation keeps the states.
    type State = ();
    type Address = usize;
}

impl ggrs::InputPredictor<Controller> for Types {
    fn predict(previous: Controller) -> Controller {
        previous.sustained()
    }
}

/// What a tick of real time has brought.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Played {
        rolled_back: bool,
    },
    /// This machine is ahead, and has let the tick pass.
    Eased,
    /// The game has guessed as far as it may.
    Stalled,
    /// The machines' games differed after this many ticks.
    Desync(u32),
}

pub(super) struct Rollback {
    session: P2PSession<Types>,
    socket: Socket,
    /// The seat of each of ggrs's players.
    seats: Vec<usize>,
    own: usize,
    /// The game's tick at ggrs's frame 0.
    first_tick: u32,
    /// The last frame for which the player's input has been read.
    read: Option<(Frame, Controller)>,
    /// The player's input that has a press and is not confirmed yet, each with its tick.
    presses: VecDeque<(u32, Controller)>,
    /// The same from an earlier session, which is played before anything new is read.
    backlog: VecDeque<Controller>,
    /// What was held on the tick before the first.
    held: Controllers,
    /// The ticks that remain of easing off.
    easing: u32,
    delay: Frame,
}

impl Rollback {
    /// Starts from the simulation's confirmed tick, with the presses that an `earlier` session has
    /// read since then.
    pub fn new(
        seats: Vec<usize>,
        own_seat: usize,
        earlier: Option<&Self>,
        simulation: &mut Simulation,
    ) -> Self {
        simulation.start_over();
        let fps = simulation.confirmed.config().fps as usize;
        let (delay, own) = (1 + usize::from(fps >= 45), seats.partition_point(|&it| it < own_seat));
        let socket = Socket::new(seats.len());
        let start = || {
            let builder = SessionBuilder::new().with_num_players(seats.len())?.with_fps(fps)?;
            let interval = simulation.check_interval();
            let mut builder = builder
                .with_input_delay(delay)
                .with_max_prediction_window((fps / 4).clamp(4, 24))
                .with_desync_detection_mode(DesyncDetection::On { interval })
                .with_disconnect_timeout(FOR_EVER)
                .with_disconnect_notify_delay(FOR_EVER);
            for player in 0..seats.len() {
                let kind =
                    if player == own { PlayerType::Local } else { PlayerType::Remote(player) };
                builder = builder.add_player(kind, player)?;
            }
            builder.start_p2p_session(socket.clone())
        };
        let mut session = start().expect("the settings are in range");
        while session.current_state() != ggrs::SessionState::Running {
            session.poll_remote_clients();
        }
        let (first_tick, delay) = (simulation.ticks(), delay as Frame);
        let mut backlog = VecDeque::new();
        if let Some(earlier) = earlier {
            let undone = earlier.presses.iter().filter(|&&(tick, _)| tick >= first_tick);
            backlog.extend(undone.map(|(_, controller)| controller).chain(&earlier.backlog));
        }
        let last = simulation.recent().pop().unwrap_or_default();
        let (held, presses) = (last.map(|it| it.map(Controller::sustained)), VecDeque::new());
        Self {
            session,
            socket,
            seats,
            own,
            first_tick,
            read: None,
            presses,
            backlog,
            held,
            easing: 0,
            delay,
        }
    }

    pub fn deliver(&mut self, seat: usize, body: Body) {
        let lead = self.window() + 2 * self.delay + 1;
        if let Some((peer, _)) = self.peers().find(|&(_, theirs)| theirs == seat) {
            self.socket.deliver(peer, body, self.session.current_frame(), lead);
        }
    }

    /// What to send in this frame, each with the seat that it is for.
    pub fn collect(&self) -> impl Iterator<Item = (usize, Body)> {
        let of = |(peer, seat)| self.socket.collect(peer).into_iter().map(move |body| (seat, body));
        self.peers().flat_map(of)
    }

    /// The seats whose input the game is waiting for.
    pub fn awaited(&self) -> impl Iterator<Item = usize> {
        let needed = self.session.current_frame() - self.window();
        let is_late =
            move |&(peer, _): &(usize, usize)| self.socket.received(peer).max(0) <= needed;
        self.peers().filter(is_late).map(|(_, seat)| seat)
    }

    /// Plays a tick if it can. `read` is called once for each tick of the game, so that no press is
    /// lost while the game waits.
    pub fn step(
        &mut self,
        read: &mut dyn FnMut() -> Controller,
        simulation: &mut Simulation,
        witness: Witness,
    ) -> Step {
        self.easing = self.easing.saturating_sub(1);
        if self.easing % EASING == 1 {
            self.session.poll_remote_clients();
            return Step::Eased;
        }
        let frame = self.session.current_frame();
        self.read.take_if(|&mut (earlier, _)| earlier != frame);
        let tick = self.tick(frame + self.delay);
        let (_, controller) = *self.read.get_or_insert_with(|| {
            let controller = self.backlog.pop_front().unwrap_or_else(read);
            self.presses.retain(|&(tick, _)| tick >= simulation.ticks());
            self.presses
                .extend((controller != controller.sustained()).then_some((tick, controller)));
            (frame, controller)
        });
        let requests = (self.session.add_local_input(self.own, controller))
            .and_then(|()| self.session.advance_frame())
            .expect("the session is running, and has its one local input");
        let rolled_back = requests.iter().any(|it| matches!(it, GgrsRequest::LoadGameState { .. }));
        requests.into_iter().for_each(|request| self.obey(request, simulation));
        simulation.confirm_to(self.tick(self.session.confirmed_frame() + 1), witness);

        let has_moved = self.session.current_frame() > frame;
        let mut step = if has_moved { Step::Played { rolled_back } } else { Step::Stalled };
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => {
                    self.easing = skip_frames.min(MOST_AHEAD) * EASING;
                }
                GgrsEvent::DesyncDetected { frame, .. } => {
                    step = Step::Desync(self.first_tick + frame as u32);
                }
                _ => {}
            }
        }
        step
    }

    fn obey(&self, request: GgrsRequest<Types>, simulation: &mut Simulation) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, None, simulation.hash_to_check().map(u128::from));
            }
            GgrsRequest::LoadGameState { frame, .. } => simulation.undo_to(self.tick(frame)),
            GgrsRequest::AdvanceFrame { inputs } => {
                let mut controllers = Controllers::default();
                for (&seat, (controller, _)) in self.seats.iter().zip(inputs) {
                    // ggrs fills the frames of the delay with nothing, which would be a release.
                    let is_filler = simulation.shown.tick() < self.tick(self.delay);
                    controllers[seat] = self.held[seat].filter(|_| is_filler).or(Some(controller));
                }
                simulation.guess(controllers);
            }
        }
    }

    /// ggrs's number for each other player, and their seat.
    fn peers(&self) -> impl Iterator<Item = (usize, usize)> {
        self.seats.iter().copied().enumerate().filter(|&(player, _)| player != self.own)
    }

    /// The most ticks that are guessed.
    fn window(&self) -> Frame {
        self.session.max_prediction() as Frame
    }

    fn tick(&self, frame: Frame) -> u32 {
        self.first_tick + frame as u32
    }
}
