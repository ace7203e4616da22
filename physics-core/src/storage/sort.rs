//! A sort in a hundred bytes of code; `core`'s takes several thousand for each use.

/// Shell sort with the gaps 1, 4, 13, 40 and so on. Equal keys end in an order that depends only on
/// the input.
pub fn sort_by_key<T: Copy, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut gap = 1;
    while gap < items.len() / 9 {
        gap = 3 * gap + 1;
    }
    while gap > 0 {
        for unsorted in gap..items.len() {
            let (item, mut hole) = (items[unsorted], unsorted);
            let item_key = key(&item);
            while hole >= gap && key(&items[hole - gap]) > item_key {
                items[hole] = items[hole - gap];
                hole -= gap;
            }
            items[hole] = item;
        }
        gap /= 3;
    }
}
