//! Joining and leaving, names and tokens.

use hanoi_race_shared::protocol::{Code, MemberId, Refusal};
use jiff::civil::Date;
use sha2::{Digest, Sha256};

use super::League;
use crate::ids::{Id, token_hash};
use crate::name::Name;

const MAX_MEMBERS: usize = 200;
/// Of those who asked for an open board and then went. Their entries stay, so this bounds a day's.
const MAX_LATELY_GONE: usize = 200;

#[derive(Clone, Debug)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    /// Of their [`seat_token`], so that it serves their attempts' rooms too. None once they have gone.
    pub token_hash: Option<String>,
    /// From then on, only the owner can rename them.
    pub is_named_by_owner: bool,
    pub joined: Date,
    /// The latest date at which they have asked for an attempt.
    pub last_date: Option<Date>,
}

/// What a member joins their attempts' rooms with. It follows from their token, so it need not be stored to be
/// given again, and it does not lead back to that.
pub fn seat_token(member_token: Id) -> Id {
    let digest = Sha256::new().chain_update("attempt").chain_update(member_token.0).finalize();
    Id(std::array::from_fn(|index| digest[index]))
}

fn stored_form(member_token: Id) -> Option<String> {
    Some(token_hash(&seat_token(member_token).to_string()))
}

pub fn no_such_member(id: MemberId) -> Refusal {
    Refusal::new(Code::NotFound, format!("This league has no member {id}."))
}

impl League {
    pub fn holder_of(&self, token: Option<Id>) -> Result<&Member, Refusal> {
        let Some(token) = token else {
            let message = "This needs a member's token of 32 hex digits, as \"Authorization: Bearer TOKEN\".";
            return Err(Refusal::new(Code::BadToken, message));
        };
        let hash = stored_form(token);
        let found = self.members.iter().find(|member| member.token_hash == hash);
        found.ok_or_else(|| Refusal::new(Code::BadToken, "That token is no member's in this league."))
    }

    pub fn member(&self, id: MemberId) -> Result<&Member, Refusal> {
        self.members.iter().find(|member| member.id == id).ok_or_else(|| no_such_member(id))
    }

    /// One who holds `token` already is given as they are.
    pub fn join(
        &mut self,
        name: Name,
        token: Id,
        lately_gone: usize,
        max_name_length: usize,
        today: Date,
    ) -> Result<Member, Refusal> {
        let full = |message: &str| Err(Refusal::new(Code::RoomFull, message));
        if let Ok(member) = self.holder_of(Some(token)) {
            return Ok(member.clone());
        } else if self.locked {
            return Err(Refusal::new(Code::RoomLocked, "The owner has locked this league."));
        } else if self.members.len() >= MAX_MEMBERS {
            return full(&format!("This league has {MAX_MEMBERS} members, which is the limit."));
        } else if lately_gone >= MAX_LATELY_GONE {
            return full("Too many have come and gone since yesterday. Try again tomorrow.");
        }
        let id = self.next_member;
        self.next_member += 1;
        self.owner.get_or_insert(id);
        Ok(Member {
            id,
            name: self.distinct(name, id, max_name_length),
            token_hash: stored_form(token),
            is_named_by_owner: false,
            joined: today,
            last_date: None,
        })
    }

    /// The owner can rename one who has gone, since their entries still show their name.
    pub fn rename(
        &self,
        by: MemberId,
        member: Member,
        name: Name,
        max_name_length: usize,
    ) -> Result<Member, Refusal> {
        self.expect_authority(by, member.id)?;
        if member.is_named_by_owner && self.owner != Some(by) {
            return Err(Refusal::new(
                Code::NotHost,
                "The owner chose your name, so only they can change it.",
            ));
        }
        let name = self.distinct(name, member.id, max_name_length);
        Ok(Member { name, is_named_by_owner: by != member.id, ..member })
    }

    pub fn renew_token(&self, by: MemberId, id: MemberId, token: Id) -> Result<Member, Refusal> {
        self.expect_authority(by, id)?;
        if self.holder_of(Some(token)).is_ok_and(|holder| holder.id != id) {
            return Err(Refusal::new(Code::BadMessage, "That \"new_token\" is another member's."));
        }
        Ok(Member { token_hash: stored_form(token), ..self.member(id)?.clone() })
    }

    pub fn remove(&mut self, by: MemberId, id: MemberId) -> Result<Member, Refusal> {
        self.expect_authority(by, id)?;
        let gone = Member { token_hash: None, ..self.member(id)?.clone() };
        if self.owner == Some(id) {
            if self.members.len() > 1 {
                return Err(Refusal::new(Code::WrongPhase, "Hand the league over before you leave it."));
            }
            // Nobody would be left to open the lock.
            (self.owner, self.locked) = (None, false);
        }
        Ok(gone)
    }

    fn expect_authority(&self, by: MemberId, over: MemberId) -> Result<(), Refusal> {
        if by == over { Ok(()) } else { self.expect_owner(by) }
    }

    fn distinct(&self, name: Name, whose: MemberId, max_name_length: usize) -> String {
        let others = self.members.iter().filter(|member| member.id != whose);
        name.distinct_from(others.map(|member| member.name.as_str()), max_name_length)
    }
}
