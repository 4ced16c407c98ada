//! The system's fonts. They are looked at only when a label has a character that the built-in font lacks.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, ID, Stretch, Style};
use rustybuzz::ttf_parser::Face;
use turtle_logo::render::{Font, Fonts};

/// Chinese characters have other forms in Japanese and Korean fonts, which often come in the same file.
const SIMPLIFIED_CHINESE: [&str; 5] = [" SC", "YaHei", "WenQuanYi", "SimHei", "Heiti"];

struct SystemFonts {
    database: Database,
    /// All faces, in the order of preference: regular sans-serif ones first.
    faces: Vec<ID>,
    /// The fonts that have been read. They are tried first, so that a word stays in one font.
    used: Vec<Font>,
    found: HashMap<char, Option<Font>>,
}

pub fn of_system() -> Fonts {
    static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| SystemFonts::load().into());
    Fonts::new(|character| SYSTEM.lock().unwrap_or_else(PoisonError::into_inner).font_for(character))
}

/// Whether a font has an outline for the character. A font of coloured emoji has none, and so is of no use.
fn has_glyph(file: &[u8], index: u32, character: char) -> bool {
    let Ok(face) = Face::parse(file, index) else { return false };
    face.glyph_index(character)
        .is_some_and(|glyph| character.is_whitespace() || face.glyph_bounding_box(glyph).is_some())
}

impl SystemFonts {
    fn load() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let rank = |face: &&FaceInfo| {
            let is_named = |part: &str| face.families.iter().any(|(family, _)| family.contains(part));
            let is_plain = face.style == Style::Normal && face.stretch == Stretch::Normal && !is_named("Mono");
            let is_chinese = SIMPLIFIED_CHINESE.into_iter().any(is_named);
            let (weight, name) = (face.weight.0.abs_diff(400), face.post_script_name.clone());
            (!is_plain, weight, is_named("Serif"), !is_chinese, !is_named("Sans"), name)
        };
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_cached_key(rank);
        let faces = faces.into_iter().map(|face| face.id).collect();
        Self { database, faces, used: Vec::new(), found: HashMap::new() }
    }

    fn font_for(&mut self, character: char) -> Option<Font> {
        let Self { database, faces, used, found } = self;
        let search = || {
            if let Some(font) = used.iter().find(|font| has_glyph(&font.file, font.index, character)) {
                return Some(font.clone());
            }
            let read =
                |file: &[u8], index| has_glyph(file, index, character).then(|| Font { file: file.into(), index });
            faces.iter().find_map(|&id| database.with_face_data(id, read)?).inspect(|font| used.push(font.clone()))
        };
        found.entry(character).or_insert_with(search).clone()
    }
}
