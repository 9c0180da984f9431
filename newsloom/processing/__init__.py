"""From fetched pages to stored records, through the chain of filters."""
