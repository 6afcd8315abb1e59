//! The moves of a whole space, as linked lists.
//!
//! They are the largest part of the space. So they lie in pages, which are not copied as they grow.

use std::ops::Index;

use crate::model::Error;
use crate::store::{Flagged, Footprint, NodeId};

const PAGE: usize = 1 << 9;

/// A move, in the list of the moves to one state.
#[derive(Clone, Copy)]
pub struct Link {
    /// The state that the move leaves, and whether the same player moves next.
    pub from: Flagged,
    /// The number of the next link of the list. Links are numbered in the order of their arrival.
    pub older: NodeId,
}

pub struct Links<C> {
    pages: Vec<Box<[Link; PAGE]>>,
    len: usize,
    pub uniform_cost: Option<C>,
    /// The cost of each link, unless all moves cost the same.
    costs: Vec<C>,
}

impl<C: Copy> Links<C> {
    pub fn new(uniform_cost: Option<C>) -> Self {
        Self { pages: Vec::new(), len: 0, uniform_cost, costs: Vec::new() }
    }

    #[inline(always)]
    pub fn next_id(&self) -> NodeId {
        NodeId::new(self.len)
    }

    #[inline(always)]
    pub fn push(&mut self, link: Link, cost: C) -> Result<(), Error> {
        match self.pages.get_mut(self.len / PAGE) {
            Some(page) => page[self.len % PAGE] = link,
            None => self.add_page(link)?,
        }
        self.len += 1;
        if self.uniform_cost.is_none() {
            self.costs.push(cost);
        }
        Ok(())
    }

    #[cold]
    fn add_page(&mut self, first: Link) -> Result<(), Error> {
        self.pages.push(Box::new([first; PAGE]));
        if self.len + PAGE <= NodeId::LIMIT { Ok(()) } else { Err(Error::TableTooLarge) }
    }

    #[inline(always)]
    pub fn cost(&self, id: NodeId) -> C {
        self.uniform_cost.unwrap_or_else(|| self.costs[id.index()])
    }
}

impl<C> Index<NodeId> for Links<C> {
    type Output = Link;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Link {
        &self.pages[id.index() / PAGE][id.index() % PAGE]
    }
}

impl<C> Footprint for Links<C> {
    fn bytes(&self) -> usize {
        (self.pages.len() + 1) * PAGE * size_of::<Link>() + (&self.pages, &self.costs).bytes()
    }
}
