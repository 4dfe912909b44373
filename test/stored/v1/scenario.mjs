// An agent that retries on any error. That is right after a 500, and can book twice after a timeout.
export default {
  name: "book a seat",

  setup: () => ({ bookings: [] }),

  tools: {
    book_seat({ passenger }, { bookings }) {
      bookings.push(passenger);
      return { reference: `B${bookings.length}` };
    },
  },

  async agent({ call }) {
    for (let attempt = 0; attempt < 3; attempt++) {
      const { status, content } = await call("book_seat", { passenger: "Lin" });
      if (status === "ok") return `Booked: ${content.reference}`;
    }
    return "I could not book the seat.";
  },

  oracle({ state: { bookings }, reply }) {
    if (bookings.length !== 1) return [`${bookings.length} seats were booked`];
    return reply === "Booked: B1" ? [] : ["the reply does not give the reference"];
  },
};
