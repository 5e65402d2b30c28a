//! `node-messages-1.txt` is all that two nodes of the first release published while one relayed a room.
//! Each message is its subject and then its payload, and a blank line ends it.

use hanoi_race_shared::protocol::{self, Code};
use serde_json::json;

use super::*;
use crate::cluster::bus::SUBJECT_ROOT;
use crate::format_checks::{assert_pinned, fixture};
use crate::ids;
use crate::room::{self, FromSocket};

fn via<Own: From<T>, T: From<Own>>(value: T) -> T {
    Own::from(value).into()
}

fn up_and_back(item: Up) -> Up {
    let (ids, kind) = (via::<ids::RoomIds, RoomIds>, via::<ids::Access, Access>);
    match item {
        Up::Enter { channel, room, conn, access, address } => {
            Up::Enter { channel, room: ids(room), conn, access: kind(access), address }
        }
        Up::Snapshot { channel, room, access, ask, address } => {
            Up::Snapshot { channel, room: ids(room), access: kind(access), ask, address }
        }
        Up::Command { conn, command } => Up::Command { conn, command: Command::new(conn, command.into()) },
        Up::Probe { .. } | Up::Close { .. } | Up::Mark { .. } | Up::Passed { .. } => item,
    }
}

fn down_and_back(item: Down) -> Down {
    let Down::To(channel, delivery) = item else { return item };
    let delivery = match delivery {
        Delivery::Send(audience, text) => Delivery::Send(via::<room::Audience, _>(audience), text),
        Delivery::Close(conn, code) => Delivery::Close(conn, via::<room::CloseCode, _>(code)),
        Delivery::Snapshot { ask, snapshot } => {
            Delivery::Snapshot { ask, snapshot: snapshot.map_err(via::<protocol::Refusal, _>) }
        }
        Delivery::Mark => Delivery::Mark,
    };
    Down::To(channel, delivery)
}

#[test]
fn the_first_release_s_messages_are_read_and_written_as_it_did() {
    let recording = std::fs::read_to_string(fixture("node-messages-1.txt")).unwrap();
    for message in recording.split("\n\n") {
        let mut lines = message.lines();
        let subject = lines.next().unwrap();
        assert!(subject.starts_with(&format!("{SUBJECT_ROOT}.")), "{subject}");
        assert_pinned(lines.next().unwrap(), |heading: Heading| heading);
        for item in lines {
            if subject.contains(".owner.") {
                assert_pinned(item, up_and_back)
            } else {
                assert_pinned(item, down_and_back)
            }
        }
    }
    let kinds = "Probe Echo Enter Play Watch Snapshot Close Say Configure Keep End Found Err Unreadable Lag Gone \
        Send All Move One NewPlayer NewSpectator Done BrokeLimit TryLater";
    for kind in kinds.split(' ') {
        assert!(recording.contains(&format!("\"{kind}\"")), "the recording has no {kind}");
    }
}

#[test]
fn a_command_that_cannot_be_read_is_refused_to_its_sender() {
    let change = json!({"values": {"puzzle": "a-later-game"}, "challenge": "Keep"});
    for command in [
        json!({"Say": {"conn": 7, "message": {"type": "a_later_type"}}}),
        json!({"Say": {"conn": 7, "message": {"type": "ping", "t": {"$serde_json::private::RawValue": "x"}}}}),
        json!({"Configure": {"conn": 7, "change": {"Ok": change}}}),
        json!({"Unreadable": {"conn": 7, "refusal": {"code": "a_later_code", "message": "No."}}}),
        json!({"ALaterKind": {"conn": 7}}),
    ] {
        let line = json!({"Command": {"conn": 7, "command": command}}).to_string();
        let Ok(Up::Command { conn: 7, command }) = Up::read(line.as_bytes()) else { panic!("{line}") };
        let request = command.into();
        assert!(
            matches!(request, FromSocket::Unreadable(refusal) if refusal.code == Code::BadMessage),
            "{line}"
        );
    }
}
