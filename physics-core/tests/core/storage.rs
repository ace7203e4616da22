use ishigaki_core::storage::{BitSet, Bits, Buffer, Heap, Inline, sort_by_key};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::BTreeSet;

const END: u32 = 128;

fn assert_like_a_tree<B: Buffer<u32>>(full: u32, edits: &[(bool, u32)], from: u32, to: u32) {
    let (mut set, mut tree) = (BitSet::<B>::EMPTY, BTreeSet::new());
    for (insert, index) in (0..full).map(|index| (true, index)).chain(edits.iter().copied()) {
        if insert {
            assert!(set.reserve(index));
            assert_eq!(set.insert(index), tree.insert(index));
        } else {
            assert_eq!(set.remove(index), tree.remove(&index));
        }
        assert_eq!(Some(set.first_absent()), (0..=END).find(|index| !tree.contains(index)));
    }

    let (bits, mut cursor) = (set.bits(), 0);
    assert!(bits.into_iter().eq(tree.iter().copied()));
    assert!(core::iter::from_fn(|| set.next(&mut cursor)).eq(tree.iter().copied()));
    assert!(bits.range(from..to).eq(tree.iter().copied().filter(|i| (from..to).contains(i))));
    assert!((0..2 * END).all(|index| set.contains(index) == tree.contains(&index)));
    assert_eq!((bits.count(), bits.is_empty()), (tree.len(), tree.is_empty()));
    assert_eq!(bits.below(to as usize).count(), tree.range(..to).count());

    set.clear();
    assert!(set.bits().is_empty() && set.first_absent() == 0);
}

#[test]
fn a_full_buffer_refuses_and_keeps_its_items() {
    let mut buffer = Inline::<u8, 3>::EMPTY;
    assert!(buffer.push(1) && !buffer.grow(4, 9) && !buffer.put(2, 9));
    assert!(buffer.grow(2, 2) && buffer.put(2, 3) && buffer.put(0, 4));
    assert!(!buffer.push(9) && !buffer.put(3, 9));
    assert_eq!(*buffer, [4, 2, 3]);
    assert!(!BitSet::<Inline<u32, 1>>::EMPTY.clone().reserve(32));
    assert!(!Heap::<u8>::EMPTY.clone().reserve(usize::MAX));
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_bit_set_behaves_as_a_tree_set(
        full in prop_oneof![Just(0), 0..=END], edits in vec((any::<bool>(), 0..END), 0..60),
        from in 0..END + 40, to in 0..END + 40,
    ) {
        assert_like_a_tree::<Heap<u32>>(full, &edits, from, to);
        assert_like_a_tree::<Inline<u32, 4>>(full, &edits, from, to);
    }

    #[test]
    fn the_first_indices_are_a_range(count in 0..END, from in 0..END) {
        let bits = Bits::first(count as usize);
        prop_assert_eq!(bits.count(), count as usize);
        prop_assert!(bits.range(from..u32::MAX).eq(from..count));
    }

    #[test]
    fn sorting_orders_the_keys_and_keeps_the_items(mut items in vec(any::<(u8, u8)>(), 0..500)) {
        let mut ours = items.clone();
        sort_by_key(&mut ours, |item| item.0);
        prop_assert!(ours.is_sorted_by_key(|item| item.0));
        ours.sort_unstable();
        items.sort_unstable();
        prop_assert_eq!(ours, items);
    }
}
