<?xml version="1.0" encoding="{{ site.encoding }}"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>{{ site.masthead }}</title>
  <id>{{ origin }}/</id>
  <updated>{{ (site.stories | map(attribute="published") | max).isoformat() }}</updated>
  <author><name>{{ site.masthead }}</name></author>
{% for story in site.stories %}
  <entry>
    <title>{{ story.title }}</title>
    <id>{{ origin }}{{ story.path }}</id>
    <link href="{{ origin }}{{ story.path }}"/>
    <updated>{{ story.published.isoformat() }}</updated>
  </entry>
{% endfor %}
</feed>
