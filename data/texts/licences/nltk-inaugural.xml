<package id="inaugural" name="C-Span Inaugural Address Corpus"
         copyright="public domain"
         license="public domain"
         unzip="1"
         />
