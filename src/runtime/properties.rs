//! The property lists of `pprop` and `gprop`.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::value::{Symbol, Value};

/// A property's name, spelled so that equal names have the same key.
pub type PropertyKey = CompactString;

#[derive(Clone)]
struct Property {
    /// Rises with each new property, so that they can be listed newest first.
    sequence: u64,
    /// The property's name as it was first spelled.
    name: Value,
    value: Value,
}

#[derive(Clone, Default)]
pub struct PropertyLists {
    /// Only the lists that have a property.
    lists: FxHashMap<Symbol, FxHashMap<PropertyKey, Property>>,
    count: u64,
    bytes: usize,
}

/// A table keeps spare room, and holds at least four entries.
const LIST_BYTES: usize = 4 * size_of::<(PropertyKey, Property)>();

fn entry_bytes(key: &PropertyKey) -> usize {
    3 * size_of::<(PropertyKey, Property)>() + key.len()
}

impl PropertyLists {
    pub fn exists(&self, list: Symbol) -> bool {
        self.lists.contains_key(&list)
    }

    pub fn get(&self, list: Symbol, key: &PropertyKey) -> Option<&Value> {
        Some(&self.lists.get(&list)?.get(key)?.value)
    }

    pub fn set(&mut self, list: Symbol, key: PropertyKey, name: &Value, value: Value) {
        let bytes = entry_bytes(&key);
        let property = self.lists.entry(list).or_default().entry(key).or_insert_with(|| {
            (self.count, self.bytes) = (self.count + 1, self.bytes + bytes);
            Property { sequence: self.count, name: name.clone(), value: Value::Nothing }
        });
        property.value = value;
    }

    pub fn remove(&mut self, list: Symbol, key: &PropertyKey) {
        let Some(properties) = self.lists.get_mut(&list) else { return };
        self.bytes -= properties.remove(key).map_or(0, |_| entry_bytes(key));
        if properties.is_empty() {
            self.lists.remove(&list);
        }
    }

    pub fn erase(&mut self, list: Symbol) {
        self.bytes -= self.lists.remove(&list).map_or(0, |properties| properties.keys().map(entry_bytes).sum());
    }

    /// Each property's key, name and value.
    pub fn oldest_first(&self, list: Symbol) -> impl DoubleEndedIterator<Item = (&str, &Value, &Value)> {
        let mut properties: Vec<_> = self.lists.get(&list).into_iter().flatten().collect();
        properties.sort_by_key(|(_, property)| property.sequence);
        properties.into_iter().map(|(key, property)| (key.as_str(), &property.name, &property.value))
    }

    /// The memory that the tables take, without the values in them.
    pub fn bytes(&self) -> usize {
        self.bytes + self.lists.len() * LIST_BYTES
    }
}
