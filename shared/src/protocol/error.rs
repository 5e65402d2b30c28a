use super::wire_types;

wire_types! {
    /// A refusal. It travels with `"type":"error"`, on the socket and under `/api`.
    pub struct Refusal {
        pub code: Code,
        /// A sentence for a person.
        pub message: String,
        /// The number of the move that was refused.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub n: Option<u32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub retry_after_ms: Option<u64>,
    }

    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "snake_case")]
    pub enum Code {
        BadMessage,
        IllegalMove,
        OutOfOrder,
        NotRacing,
        NotAPlayer,
        NotHost,
        RoomNotFound,
        RoomFull,
        RoomLocked,
        BadName,
        BadToken,
        BadSettings,
        HintsOff,
        Replaced,
        Kicked,
        WrongPhase,
        NotFound,
        BadKey,
        BadBoard,
        Unsolvable,
        Busy,
        RateLimited,
        TooManyMoves,
        TooLarge,
        TimedOut,
        BadOrigin,
    }
}

impl Refusal {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), n: None, retry_after_ms: None }
    }

    pub fn retry_after_ms(self, ms: u64) -> Self {
        Self { retry_after_ms: Some(ms), ..self }
    }
}
