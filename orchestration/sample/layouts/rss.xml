<?xml version="1.0" encoding="{{ site.encoding }}"?>
<rss version="2.0">
<channel>
  <title>{{ site.masthead }}</title>
  <link>{{ origin }}/</link>
  <description>{{ site.masthead }}</description>
{% for story in site.stories %}
  <item><title>{{ story.title }}</title><link>{{ origin }}{{ story.path }}</link></item>
{% endfor %}
</channel>
</rss>
