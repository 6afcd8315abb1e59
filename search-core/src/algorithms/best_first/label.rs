//! What a best-first search notes about a node.

#[derive(Clone, Copy, Debug)]
pub struct Label<C> {
    pub g: C,
    /// Twice the depth, plus one if the node is closed. A node's size counts for much.
    pub(super) depth_and_closed: u32,
}

impl<C> Label<C> {
    pub(super) fn open(g: C, depth: usize) -> Self {
        Self { g, depth_and_closed: 2 * depth as u32 }
    }

    pub fn depth(&self) -> usize {
        self.depth_and_closed as usize / 2
    }

    pub fn is_closed(&self) -> bool {
        self.depth_and_closed & 1 == 1
    }

    pub(super) fn close(&mut self) {
        self.depth_and_closed |= 1;
    }
}
