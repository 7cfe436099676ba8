//! The picture of each achievement.

use crate::games::records::Achievement;

pub fn medal(achievement: Achievement) -> &'static str {
    match achievement {
        Achievement::WinDelve => "dragon",
        Achievement::WinDepth1 => "stairs",
        Achievement::WinDepth3 => "golem",
        Achievement::WinDepth5 => "hellhound",
        Achievement::HamFinish => "ham",
        Achievement::OneHealth => "heart",
        Achievement::WellFed => "pizza",
        Achievement::ThreeJars => "jar",
        Achievement::TwentyLayers => "diamond",
        Achievement::ThreePowers => "flame",
        Achievement::UnhurtByBoss => "shield",
        Achievement::UseForge => "forge",
        Achievement::ClassicHundred => "sword",
        Achievement::WinPayDay => "wages",
        Achievement::BigJackpot => "coin",
        Achievement::NoLoan => "piggy-bank",
        Achievement::BeatHard => "trophy",
        Achievement::WinAuctions => "gavel",
        Achievement::TopPrice => "price-up",
        Achievement::ThreeWins => "medal",
        Achievement::ThreeDailies => "calendar",
        Achievement::TenGames => "moon",
    }
}
