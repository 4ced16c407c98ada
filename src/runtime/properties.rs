//! The property lists of `pprop` and `gprop`.

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use super::PropertyKey;
use crate::value::{Symbol, Value};

/// A list with at most this many properties is searched from its start, which is quicker than hashing.
const LONGEST_UNINDEXED: usize = 8;

#[derive(Clone)]
struct Property {
    key: PropertyKey,
    value: Value,
    /// Rises with each new property, so that they can be listed newest first.
    sequence: u64,
    /// The property's name as it was first spelled.
    name: Value,
}

#[derive(Clone, Default)]
struct PropertyList {
    properties: Vec<Property>,
    /// The position of every property, or of none if the list has always been short.
    index: HashTable<u32>,
}

impl PropertyList {
    #[inline(always)]
    fn position(&self, key: &PropertyKey) -> Option<usize> {
        if self.index.is_empty() {
            return self.properties.iter().position(|property| property.key == *key);
        }
        self.index.find(key.hash(), |&at| self.properties[at as usize].key == *key).map(|&at| at as usize)
    }

    fn add(&mut self, property: Property) {
        let Self { properties, index } = self;
        properties.push(property);
        if properties.len() > LONGEST_UNINDEXED || !index.is_empty() {
            let hash = |&at: &u32| properties[at as usize].key.hash();
            (index.len() as u32..properties.len() as u32).for_each(|at| _ = index.insert_unique(hash(&at), at, hash));
        }
    }

    /// The last property takes the place of the removed one.
    fn remove(&mut self, position: usize) {
        let Self { properties, index } = self;
        let last = properties.len() - 1;
        if let Ok(entry) = index.find_entry(properties[position].key.hash(), |&at| at as usize == position) {
            entry.remove();
        }
        if let Some(moved) = index.find_mut(properties[last].key.hash(), |&at| at as usize == last) {
            *moved = position as u32;
        }
        properties.swap_remove(position);
        // The memory limit counts only the properties that there are.
        if properties.capacity() > 3 * properties.len() + 4 {
            properties.shrink_to(2 * properties.len());
            index.shrink_to(2 * index.len(), |&at| properties[at as usize].key.hash());
        }
    }
}

#[derive(Clone, Default)]
pub struct PropertyLists {
    /// Only the lists that have a property.
    lists: FxHashMap<Symbol, PropertyList>,
    /// How many properties have ever been made, and how many there are.
    made: u64,
    count: usize,
}

impl PropertyLists {
    pub fn exists(&self, list: Symbol) -> bool {
        self.lists.contains_key(&list)
    }

    #[inline(always)]
    pub fn get(&self, list: Symbol, key: &PropertyKey) -> Option<&Value> {
        let list = self.lists.get(&list)?;
        Some(&list.properties[list.position(key)?].value)
    }

    #[inline]
    pub fn set(&mut self, list: Symbol, key: PropertyKey, name: &Value, value: Value) {
        let list = self.lists.entry(list).or_default();
        if let Some(position) = list.position(&key) {
            return list.properties[position].value.assign(value);
        }
        (self.made, self.count) = (self.made + 1, self.count + 1);
        list.add(Property { key, value, sequence: self.made, name: name.clone() });
    }

    pub fn remove(&mut self, name: Symbol, key: &PropertyKey) {
        let Some(list) = self.lists.get_mut(&name) else { return };
        let Some(position) = list.position(key) else { return };
        list.remove(position);
        self.count -= 1;
        if list.properties.is_empty() {
            self.lists.remove(&name);
        }
    }

    pub fn erase(&mut self, list: Symbol) {
        self.count -= self.lists.remove(&list).map_or(0, |list| list.properties.len());
    }

    /// Each property's key, name and value.
    pub fn oldest_first(&self, list: Symbol) -> impl DoubleEndedIterator<Item = (&PropertyKey, &Value, &Value)> {
        let mut properties: Vec<_> = self.lists.get(&list).into_iter().flat_map(|list| &list.properties).collect();
        properties.sort_unstable_by_key(|property| property.sequence);
        properties.into_iter().map(|property| (&property.key, &property.name, &property.value))
    }

    /// The memory that the tables take, without the values in them. Each keeps spare room, and has at least four entries.
    pub fn bytes(&self) -> usize {
        (3 * self.count + 4 * self.lists.len()) * size_of::<Property>()
    }
}
